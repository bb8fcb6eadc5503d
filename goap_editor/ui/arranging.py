"""Positions for dominoes, from the size that they are really drawn at."""

from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtCore import QMarginsF, QRectF

from goap_editor.analysis.layout import ROW_GAP, Size, arrange
from goap_editor.analysis.links import link_graph
from goap_editor.model.checking import check
from goap_editor.model.edits import move, set_disabled
from goap_editor.model.project import Key, Point, Project
from goap_editor.model.vocabulary import with_marks
from goap_editor.ui.dominoes.engraver import Engraver
from goap_editor.ui.dominoes.geometry import geometry_of

_CLEARANCE = QMarginsF(24, 24, 24, 24)


def arranged(project: Project) -> Project:
    # A disabled action keeps the place that it will need when it is switched on again.
    graph = link_graph(check(set_disabled(project, {a.key for a in project.actions}, False)))
    goals = {goal.key for goal in project.goals}
    return replace(project, positions=arrange(graph, goals, _sizes(project)))


def with_positions(project: Project) -> Project:
    """Lays out whatever has no position, below what has."""
    if len(project.positions) == len(project.dominoes):
        return project
    laid_out = arranged(project).positions
    if not project.positions:
        return move(project, laid_out)
    loose = {key: at for key, at in laid_out.items() if key not in project.positions}
    placed = bounds(rectangles(project))
    shift_x = round(placed.left()) - min(at.x for at in loose.values())
    shift_y = round(placed.bottom()) + ROW_GAP - min(at.y for at in loose.values())
    return move(project, {key: Point(x + shift_x, y + shift_y) for key, (x, y) in loose.items()})


def free_spot(project: Project, wanted: QRectF) -> Point:
    """The top left corner of `wanted`, moved down until it covers no domino."""
    spot = QRectF(wanted)
    for taken in sorted(rectangles(project), key=QRectF.top):
        if (taken + _CLEARANCE).intersects(spot):
            spot.moveTop(taken.bottom() + ROW_GAP)
    return Point(round(spot.x()), round(spot.y()))


def _sizes(project: Project) -> dict[Key, Size]:
    engraver = Engraver(with_marks(project, domain := check(project)), domain)
    bodies = {domino.key: geometry_of(engraver.face(domino)).body for domino in project.dominoes}
    return {key: Size(body.width(), body.height()) for key, body in bodies.items()}


def rectangles(project: Project) -> list[QRectF]:
    positions = project.positions
    return [
        QRectF(*positions[key], *size) for key, size in _sizes(project).items() if key in positions
    ]


def bounds(parts: Iterable[QRectF]) -> QRectF:
    whole = QRectF()
    for part in parts:
        whole |= part
    return whole
