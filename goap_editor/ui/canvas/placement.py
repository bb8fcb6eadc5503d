"""Positions for dominoes, from the size that they are really drawn at."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from PySide6.QtCore import QMarginsF, QPointF, QRectF

from goap_editor.analysis.layout.arrange import USUAL_ROOM, Frame, arrange_groups
from goap_editor.analysis.layout.columns import ROW_GAP, Size
from goap_editor.analysis.layout.flow import flow_of
from goap_editor.compiler.compile import compile_project
from goap_editor.edits.dominoes import move, set_disabled
from goap_editor.edits.fact_marks import with_marks
from goap_editor.model.groups import folded_away, groups_of
from goap_editor.model.project import Key, Note, Point, Project
from goap_editor.ui.dominoes.face_builder import FaceBuilder
from goap_editor.ui.dominoes.geometry import outline_of
from goap_editor.ui.dominoes.notes import size_of_note

FRAME = Frame(top=52, side=22)
TILE = Size(240, 62)
"""Of a collapsed group."""
_NOTE_GAP = 14
_NEAR = 60
_CLEARANCE = QMarginsF(24, 24, 24, 24)


def arranged(project: Project, aside: Collection[Key] = (), room: Size = USUAL_ROOM) -> Project:
    """Those `aside` go below the rest. A note stays with a domino that it is near."""
    # A disabled action keeps the place that it will need when it is switched on again.
    disabled = {action.key for action in project.actions if action.disabled}
    flow = flow_of(compile_project(set_disabled(project, disabled, False)))
    goals, bodies = {goal.key for goal in project.goals}, _sizes(project)
    sizes, hanging = dict(bodies), {}
    for note, host in _hosts(project, bodies).items():
        paper, (width, height) = size_of_note(note.text), sizes[host]
        hanging[note.key] = host, round(height) + _NOTE_GAP
        sizes[host] = Size(max(width, paper.width()), height + _NOTE_GAP + paper.height())
    groups = {
        keys: TILE if n in project.collapsed else None for n, keys in groups_of(project).items()
    }
    apart = set(aside).difference(*(keys for keys in groups if not keys <= set(aside)))
    positions: dict[Key, Point] = {}
    for keys in (sizes.keys() - apart, sizes.keys() & apart):
        own_sizes = {key: size for key, size in sizes.items() if key in keys}
        own_groups = {members: size for members, size in groups.items() if members <= keys}
        laid = arrange_groups(flow, goals & keys, own_sizes, own_groups, FRAME, room)
        bottom = max((at.y + sizes[key].height for key, at in positions.items()), default=None)
        top = min((at.y for at in laid.values()), default=0)
        down = 0 if bottom is None else round(bottom) + 2 * FRAME.top - top
        positions |= {key: Point(x, y + down) for key, (x, y) in laid.items()}
    return replace(project, positions=positions | _note_positions(project, positions, hanging))


def _hosts(project: Project, sizes: Mapping[Key, Size]) -> dict[Note, Key]:
    """The nearest domino on show, for each note that is near one."""
    if not project.notes:
        return {}
    at, folded, hosts = project.positions, folded_away(project), {}
    bodies = {k: QRectF(*at[k], *size) for k, size in sizes.items() if k in at and k not in folded}
    for note in project.notes:
        paper = QRectF(QPointF(*at[note.key]), size_of_note(note.text))
        gaps = {key: _gap(paper, body) for key, body in bodies.items()}
        if gaps and min(gaps.values()) <= _NEAR:
            hosts[note] = min(gaps, key=gaps.__getitem__)
    return hosts


def _gap(first: QRectF, second: QRectF) -> float:
    both = first | second
    across = both.width() - first.width() - second.width()
    return max(across, both.height() - first.height() - second.height())


def _note_positions(
    project: Project, dominoes: Mapping[Key, Point], hanging: Mapping[Key, tuple[Key, int]]
) -> dict[Key, Point]:
    """`hanging` has, for some notes, a domino and how far below its top they go."""
    positions = {n: Point(dominoes[k].x, dominoes[k].y + down) for n, (k, down) in hanging.items()}
    left, top = 0, min((at.y for at in dominoes.values()), default=0) - FRAME.top - 2 * _NEAR
    for note in (note for note in project.notes if note.key not in hanging):
        paper = size_of_note(note.text)
        positions[note.key] = Point(left, top - round(paper.height()))
        left += round(paper.width()) + ROW_GAP
    return positions


def with_positions(project: Project, room: Size = USUAL_ROOM) -> Project:
    """Lays out whatever has no position, below what has."""
    if len(project.positions) == len(project.dominoes) + len(project.notes):
        return project
    laid_out = arranged(project, room=room).positions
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
    face_builder = FaceBuilder(with_marks(project, domain := compile_project(project)), domain)
    outlines = ((each.key, outline_of(face_builder.fresh_face(each))) for each in project.dominoes)
    return {key: Size(width, height) for key, (width, height, _) in outlines}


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
