"""The City sample with many dwellers, and the time that a tick takes."""

import json
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from benchmarks.kinds import Content
from goap_editor import World
from goap_editor.formats.loading import project_from_text
from goap_editor.runtime.world import engine_of

CITY = Path(__file__).parents[1] / "sample_projects" / "city.goap.json"
WARM_UP, TICKS = 400, 1000
_SAMPLE_SIZE = 20


class Pace(NamedTuple):
    seconds: float
    """A tick, on average."""
    slowest: float
    waiting: float
    """The share of their time in which agents wait for a plan."""
    plans: float
    """A tick."""


def city(dwellers: int) -> Content:
    """The diner and the scheduler grow with the town. Dwellers arrive over 200 ticks."""
    content: Content = json.loads(CITY.read_text("utf-8"))
    scale = dwellers // _SAMPLE_SIZE
    content["cast"] = [
        {"kind": "Dweller", "count": _SAMPLE_SIZE, "first": n % 10, "every": 10}
        for n in range(scale)
    ]
    next(fact for fact in content["facts"] if fact["name"] == "meals")["max"] *= scale
    content["thoughts"]["meals"] *= scale
    next(e for e in content["events"] if "meals" in e["effects"][0])["effects"] = [
        f"meals += {3 * scale}"
    ]
    return content | {"requests_per_tick": scale}


def pace(dwellers: int) -> Pace:
    world = World(project_from_text(json.dumps(city(dwellers))), rehearse=True)
    for _ in range(WARM_UP):
        world.tick()
    before, times = engine_of(world).totals(), []
    for _ in range(TICKS):
        began = perf_counter()
        world.tick()
        times.append(perf_counter() - began)
    after = engine_of(world).totals()
    waiting = (after.waiting - before.waiting) / (TICKS * dwellers)
    return Pace(
        sum(times) / TICKS, max(times), waiting, (after.plans_made - before.plans_made) / TICKS
    )
