"""The hot loops: plain Python over flat arrays. With the .pxd beside it, each module compiles.

Compiled or not, they do the same work and give the same plans. No number in them outgrows 63
bits, which is why cost and steps are always kept apart.
"""

import os
import sys
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

MODULES = (
    "open_list",
    "state_registry",
    "successors",
    "heuristics.heuristic",
    "astar",
    "heuristics.pattern_database",
    "heuristics.learned",
    "heuristics.relaxation",
    "heuristics.additive",
    "heuristics.lm_cut",
)
"""Each after those that it imports."""


def _load() -> bool:
    """All compiled or none, since a compiled module cannot call an interpreted one."""
    try:
        if not os.environ.get("GOAP_EDITOR_INTERPRETED"):
            files = [import_module(f"{__name__}.{name}").__file__ or "" for name in MODULES]
            if not any(file.endswith(".py") for file in files):
                return True
            if all(file.endswith(".py") for file in files):
                return False
    except (ImportError, KeyError, ValueError):
        pass  # What Cython raises for a module that does not match the others.
    for name in MODULES:
        source = Path(__file__).parent.joinpath(*name.split(".")).with_suffix(".py")
        spec = spec_from_file_location(f"{__name__}.{name}", source)
        assert spec and spec.loader
        sys.modules[spec.name] = module = module_from_spec(spec)
        spec.loader.exec_module(module)
    return False


IS_COMPILED = _load()
