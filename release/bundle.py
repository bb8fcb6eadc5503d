"""Builds the wheel, and from it a folder that runs with no Python. It tries both, elsewhere.

python run.py bundle
"""

import shutil
import tempfile
from pathlib import Path

from release.wheel import NAME, ROOT, install_wheel, installed_package, run, try_out

DIST = ROOT / "dist"
_ENTRY = "import sys\nfrom goap_editor.cli import main\nsys.exit(main())\n"


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        programs = install_wheel(folder, str(ROOT), "pyinstaller")
        try_out(programs / NAME, installed_package(folder), folder / "from the wheel")
        DIST.mkdir(exist_ok=True)
        shutil.copy(next(folder.glob("*.whl")), DIST)
        bundle = freeze(programs, folder)
        try_out(bundle / NAME, bundle / "_internal" / "goap_editor", folder / "from the bundle")
    print(f"The wheel and the folder {NAME} are in {DIST}.")


def freeze(programs: Path, folder: Path) -> Path:
    (entry := folder / "entry.py").write_text(_ENTRY)
    run(
        folder,
        *(programs / "pyinstaller", entry, "--name", NAME, "--distpath", DIST),
        *("--noconfirm", "--log-level=WARN", "--hide-console=hide-early"),
        *("--collect-all=goap_editor", "--collect-data=qtawesome"),
        "--exclude-module=readline",  # It is under the GPL.
    )
    return DIST / NAME


if __name__ == "__main__":
    main()
