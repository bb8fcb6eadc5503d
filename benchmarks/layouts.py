"""Counts crossings, a plan's backward links and the zoom that fits, for three ways to arrange."""

import json
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLineF, QObject

from goap_editor.analysis.layout.columns import COLUMN_GAP, ROW_GAP, Size
from goap_editor.analysis.layout.flow import flow_of
from goap_editor.analysis.links import Link
from goap_editor.analysis.queries import cheapest
from goap_editor.analysis.walkthrough import walk_through
from goap_editor.model.project import Key, Point, Project
from goap_editor.ui.canvas.placement import arranged
from goap_editor.ui.canvas.scene import Scene
from goap_editor.ui.state.workbench import Workbench
from goap_editor.work import finish

ROOM = Size(1366, 893)
"""What Fit has to work with in a window of 1920 by 1080."""
_RELEASED = Path(__file__).with_name("released_layouts.json")
"""By workload and name: where the first release's Arrange put each domino."""
_POINTS_AN_INCH = 72


class Score(NamedTuple):
    crossings: int
    """Of straight lines from port to port, for every link but a hub's that the plan leaves out."""
    backward: int
    planned: int
    zoom: float


def scores(name: str, project: Project) -> Iterator[tuple[str, Score]]:
    bench = Workbench(_owner := QObject())
    scene = Scene(bench)
    bench.document.open(ours := arranged(project, room=ROOM), None)
    domain = bench.document.domain
    plan = finish(cheapest(domain, domain.goal())).plan
    assert plan
    supplies = walk_through(domain, domain.goal(), plan).supplies
    planned = {Link(each.achiever, each.needer) for each in supplies}
    layouts = {"Arrange": ours.positions}
    if before := json.loads(_RELEASED.read_text("utf-8")).get(name):
        layouts = {"Before": {d.key: Point(*before[d.name]) for d in project.dominoes}, **layouts}
    if shutil.which("dot"):
        layouts["dot"] = _by_dot(bench, scene)
    for title, positions in layouts.items():
        scene.preview_positions(positions)
        yield title, _score(scene, {*bench.document.wiring.standing, *planned}, planned)


def _score(scene: Scene, links: set[Link], planned: set[Link]) -> Score:
    lines = {
        link: QLineF(*(scene.item_of(end).port(end.part, end.line) for end in link))
        for link in links
        if link.achiever != link.needer
    }
    crossings = sum(
        a.p1() != b.p1()
        and a.p2() != b.p2()
        and a.intersects(b)[0] is QLineF.IntersectionType.BoundedIntersection
        for a, b in combinations(lines.values(), 2)
    )
    steps, whole = [lines[link] for link in planned & lines.keys()], scene.bounds()
    zoom = min(1, ROOM.width / whole.width(), ROOM.height / whole.height())
    return Score(crossings, sum(line.dx() < 0 for line in steps), len(steps), zoom)


def _by_dot(bench: Workbench, scene: Scene) -> Mapping[Key, Point]:
    """It gets the same sizes, gaps and links as Arrange."""
    inch, bodies = _POINTS_AN_INCH, scene.bodies()
    text = [f"digraph {{ rankdir=LR; ranksep={COLUMN_GAP / inch}; nodesep={ROW_GAP / inch}"]
    text.append('splines=false; node [shape=box, fixedsize=true, label=""]')
    text += [
        f"{k} [width={b.width() / inch}, height={b.height() / inch}]" for k, b in bodies.items()
    ]
    text += [f"{a} -> {b}" for a, b in flow_of(bench.document.domain).pulls]
    laid = subprocess.check_output(["dot", "-Tjson0"], input="\n".join([*text, "}"]), text=True)
    positions = {}
    for node in json.loads(laid)["objects"]:
        key, (x, y) = Key(int(node["name"])), map(float, node["pos"].split(","))
        positions[key] = Point(
            round(x - bodies[key].width() / 2), round(-y - bodies[key].height() / 2)
        )
    return positions
