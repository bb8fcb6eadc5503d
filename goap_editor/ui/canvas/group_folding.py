"""Collapses and expands groups. One that is expanded pushes aside whatever it would cover."""

from collections.abc import Collection

from PySide6.QtCore import QRectF

from goap_editor.edits.dominoes import move
from goap_editor.edits.groups import set_collapsed
from goap_editor.model.groups import groups_of
from goap_editor.model.project import Key, Point, Project
from goap_editor.ui.canvas.placement import bounds, frame_around, rectangles
from goap_editor.ui.state.document import Document


def fold(document: Document, groups: Collection[str], collapsed: bool) -> None:
    if collapsed:
        document.edit("Collapse", lambda project: set_collapsed(project, groups, True))
    elif names := document.project.collapsed.intersection(groups):
        document.edit("Expand", lambda project: _expanded(project, names))


def _expanded(project: Project, names: Collection[str]) -> Project:
    bodies, groups = rectangles(project), groups_of(project)
    contents = {name: bounds(bodies[key] for key in keys) for name, keys in groups.items()}
    grouped = {key for keys in groups.values() for key in keys}
    blocks = {frozenset([key]): body for key, body in bodies.items() if key not in grouped}
    for name, keys in groups.items():
        blocks[keys] = frame_around(contents[name], collapsed=name in project.collapsed)
    corners = {keys: block.topLeft() for keys, block in blocks.items()}
    for name in sorted(names):
        tile = blocks.pop(groups[name])
        frame = QRectF(tile.topLeft(), frame_around(contents[name], collapsed=False).size())
        _make_room(blocks.values(), tile, frame)
        blocks[groups[name]] = frame
    positions: dict[Key, Point] = {}
    for keys, block in blocks.items():
        by = (block.topLeft() - corners[keys]).toPoint()
        positions |= {
            k: Point(project.positions[k].x + by.x(), project.positions[k].y + by.y()) for k in keys
        }
    return set_collapsed(move(project, positions), names, False)


def _make_room(blocks: Collection[QRectF], tile: QRectF, frame: QRectF) -> None:
    """All to the right moves right, and all below moves down, so that no new overlap comes."""
    covered = [block for block in blocks if block.intersects(frame)]
    right = max(0, frame.width() - tile.width()) * any(b.left() >= tile.right() for b in covered)
    down = (frame.height() - tile.height()) * any(b.top() >= tile.bottom() for b in covered)
    for block in blocks:
        block.translate(
            right * (block.left() >= tile.right()), down * (block.top() >= tile.bottom())
        )
