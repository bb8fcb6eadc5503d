"""Positions for dominoes, from the size that they are really drawn at."""

from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtCore import QMarginsF, QRectF

from goap_editor.analysis.columns import ROW_GAP, Size
from goap_editor.analysis.layout import Frame, arrange_groups
from goap_editor.analysis.links import link_graph
from goap_editor.model.checking import check
from goap_editor.model.edits import move, set_disabled
from goap_editor.model.groups import groups_of
from goap_editor.model.project import Key, Point, Project
from goap_editor.model.vocabulary import with_marks
from goap_editor.ui.dominoes.engraver import Engraver
from goap_editor.ui.dominoes.geometry import geometry_of
from goap_editor.ui.dominoes.notes import size_of_note

FRAME = Frame(top=52, side=22)
TILE = Size(240, 62)
"""Of a collapsed group."""
_CLEARANCE = QMarginsF(24, 24, 24, 24)


def arranged(project: Project) -> Project:
    """Notes stand in a row above the dominoes."""
    # A disabled action keeps the place that it will need when it is switched on again.
    graph = link_graph(check(set_disabled(project, {a.key for a in project.actions}, False)))
    goals = {goal.key for goal in project.goals}
    groups = {
        members: TILE if name in project.collapsed else None
        for name, members in groups_of(project).items()
    }
    positions = arrange_groups(graph, goals, _sizes(project), groups, FRAME)
    top = min((at.y for at in positions.values()), default=0) - FRAME.top - ROW_GAP
    left = 0
    for note in project.notes:
        size = size_of_note(note.text)
        positions[note.key] = Point(left, top - round(size.height()))
        left += round(size.width()) + ROW_GAP
    return replace(project, positions=positions)


def with_positions(project: Project) -> Project:
    """Lays out whatever has no position, below what has."""
    if len(project.positions) == len(project.dominoes) + len(project.notes):
        return project
    laid_out = arranged(project).positions
    if not project.positions:
        return move(project, laid_out)
    loose = {key: at for key, at in laid_out.items() if key not in project.positions}
    placed = bounds(rectangles(project).values())
    shift_x = round(placed.left()) - min(at.x for at in loose.values())
    shift_y = round(placed.bottom()) + ROW_GAP - min(at.y for at in loose.values())
    return move(project, {key: Point(x + shift_x, y + shift_y) for key, (x, y) in loose.items()})


def free_spot(taken: Iterable[QRectF], wanted: QRectF) -> Point:
    """The top left corner of `wanted`, moved down until it covers nothing."""
    spot = QRectF(wanted)
    for body in sorted(taken, key=QRectF.top):
        if (body + _CLEARANCE).intersects(spot):
            spot.moveTop(body.bottom() + ROW_GAP)
    return Point(round(spot.x()), round(spot.y()))


def _sizes(project: Project) -> dict[Key, Size]:
    engraver = Engraver(with_marks(project, domain := check(project)), domain)
    bodies = {domino.key: geometry_of(engraver.face(domino)).body for domino in project.dominoes}
    return {key: Size(body.width(), body.height()) for key, body in bodies.items()}


def rectangles(project: Project) -> dict[Key, QRectF]:
    positions, sizes = project.positions, _sizes(project)
    papers = ((note.key, size_of_note(note.text)) for note in project.notes)
    sizes |= {key: Size(paper.width(), paper.height()) for key, paper in papers}
    return {key: QRectF(*positions[key], *size) for key, size in sizes.items() if key in positions}


def frame_around(dominoes: QRectF, *, collapsed: bool) -> QRectF:
    frame = dominoes + QMarginsF(FRAME.side, FRAME.top, FRAME.side, FRAME.side)
    return QRectF(frame.x(), frame.y(), *TILE) if collapsed else frame


def bounds(parts: Iterable[QRectF]) -> QRectF:
    whole = QRectF()
    for part in parts:
        whole |= part
    return whole
