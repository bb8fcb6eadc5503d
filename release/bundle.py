"""Builds the wheel, and from it a folder that runs with no Python. It tries both, elsewhere.

python run.py bundle
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
DIST = ROOT / "dist"
NAME = "goap-editor"
_SHIPPED = ("sample_projects/ambush.goap.json", "resources/schemas/goap-game.schema.json")
_ENTRY = "import sys\nfrom goap_editor.cli import main\nsys.exit(main())\n"


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        programs = install_wheel(folder)
        (package,) = folder.glob("venv/**/site-packages/goap_editor")
        try_out(programs / NAME, package, folder / "from the wheel")
        bundle = freeze(programs, folder)
        try_out(bundle / NAME, bundle / "_internal" / "goap_editor", folder / "from the bundle")
    print(f"The wheel and the folder {NAME} are in {DIST}.")


def install_wheel(folder: Path) -> Path:
    """Returns the folder of programs of a new environment."""
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    pip = programs / "python", "-m", "pip", "--quiet"
    run(folder, sys.executable, "-m", "venv", "venv")
    run(folder, *pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    (wheel,) = folder.glob("*.whl")
    run(folder, *pip, "install", wheel, "pyinstaller")
    DIST.mkdir(exist_ok=True)
    shutil.copy(wheel, DIST)
    return programs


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


def try_out(program: Path, package: Path, folder: Path) -> None:
    folder.mkdir()
    sample, _ = (shutil.copy(package / name, folder) for name in _SHIPPED)
    run(folder, program, "--version")
    run(folder, program, "check", sample)
    for output in (["game.json", "--runtime", "cpp"], ["game.json", "--runtime", "csharp"]):
        run(folder, program, "export", sample, "-o", *output)
    for name in ("canvas.png", "actions.xlsx"):
        run(folder, program, "export", sample, "-o", name)


def run(folder: Path, *command: object) -> None:
    clean = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    subprocess.run(list(map(str, command)), cwd=folder, env=clean, check=True)


if __name__ == "__main__":
    main()
