"""Each command, in a process of its own, on domains that grow tenfold. It needs a Unix."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from math import isqrt
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.kinds import Content, action, project
from goap_editor.cli.exit_status import Exit

SIZES = (500, 5000, 50_000)
_EDITOR = (sys.executable, "-m", "goap_editor")


class Cost(NamedTuple):
    seconds: float
    """Of processor time, start-up included."""
    megabytes: int
    status: int

    def __str__(self) -> str:
        gave_up = ", gave up" * (self.status == Exit.GAVE_UP)
        return f"{self.seconds:.1f} s, {self.megabytes} MB{gave_up}"


def wide(actions: int, dice: Random) -> Content:
    """Every action has a fact of its own, and the goal asks for one in a hundred."""
    locks = [action(f"Unlock {n}", dice.randint(1, 9), [], [f"open{n}"]) for n in range(actions)]
    return project(locks, [f"open{n}" for n in dice.sample(range(actions), actions // 100)])


def deep(actions: int, dice: Random) -> Content:
    """One chain, in which each action needs the one before. The plan has them all."""
    chain = [
        action(f"Step {n}", dice.randint(1, 9), [f"done{n}"], [f"done{n + 1}"])
        for n in range(actions)
    ]
    dice.shuffle(chain)
    return project(chain, [f"done{actions}"], thoughts={"done0": True})


def broken(actions: int, dice: Random) -> Content:
    """The chain without its first fact, so that there is no plan."""
    return deep(actions, dice) | {"thoughts": {}}


def grid(actions: int, dice: Random) -> Content:
    """A map with a walk between neighbours. The goal is to fetch a key, and loot with it."""
    side = isqrt(actions // 4)
    cells = [(x, y) for x in range(side) for y in range(side)]
    walks = [
        action(f"{x} {y} to {u} {v}", dice.randint(1, 9), [f"at == p{x}-{y}"], [f"at = p{u}-{v}"])
        for x, y in cells
        for u, v in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
        if 0 <= u < side and 0 <= v < side
    ]
    key, loot = (f"at == p{x}-{y}" for x, y in dice.sample(cells, 2))
    errands = [action("Take key", 1, [key], ["key"]), action("Loot", 1, [loot, "key"], ["loot"])]
    return project([*walks, *errands], ["loot"], thoughts={"at": "p0-0"})


def counter(steps: int, dice: Random) -> Content:
    """One action, and a plan of so many steps."""
    return project([action("Mine", dice.randint(1, 9), [], ["gold += 1"])], [f"gold >= {steps}"])


SHAPES: tuple[Callable[[int, Random], Content], ...] = (wide, deep, broken, grid, counter)


def costs(content: Content, folder: Path, wanted: str = "") -> Iterator[tuple[str, Cost]]:
    """The first is the peer: Python's own reading and writing of the file."""
    path, sheet = folder / "domain.goap.json", folder / "domain.csv"
    path.write_text(json.dumps(content), "utf-8")
    (folder / "imported.goap.json").unlink(missing_ok=True)
    commands: dict[str, tuple[object, ...]] = {
        "json.tool": (sys.executable, "-m", "json.tool", path),
        **{name: (*_EDITOR, name, path) for name in ("plan", "check", "why")},
        "explore": (*_EDITOR, "explore", path, "--starts", 16),
        "export": (*_EDITOR, "export", path, "-o", folder / "game.json"),
        "simulate": (*_EDITOR, "simulate", path, "--ticks", 100),
        "import": (*_EDITOR, "import", sheet, "-o", folder / "imported.goap.json"),
        "opening": (sys.executable, "-m", "benchmarks.opening", path),
    }
    for name, command in commands.items():
        if name in (wanted.split(",") if wanted else commands):
            if name == "import":
                _cost_of(*_EDITOR, "export", path, "-o", sheet)
            yield name, _cost_of(*command)


def _cost_of(*command: object) -> Cost:
    """Through a small process, since a child's peak memory starts at its parent's."""
    told = subprocess.check_output([sys.executable, "-m", "benchmarks.usage", *map(str, command)])
    return Cost(*json.loads(told))
