"""Arrow keys on the canvas: they select, with Ctrl they select more, and with Shift they move."""

from collections.abc import Mapping
from typing import TypeVar

from PySide6.QtCore import QPointF, QRectF, Qt

from goap_editor.edits.dominoes import move, shifted
from goap_editor.model.project import Point
from goap_editor.ui.canvas.camera import Camera
from goap_editor.ui.canvas.placement import bounds
from goap_editor.ui.canvas.scene import Scene
from goap_editor.ui.state.workbench import Workbench

ARROWS: dict[int, Point] = {
    Qt.Key.Key_Left: Point(-1, 0),
    Qt.Key.Key_Right: Point(1, 0),
    Qt.Key.Key_Up: Point(0, -1),
    Qt.Key.Key_Down: Point(0, 1),
}
_NUDGE = 14
_Thing = TypeVar("_Thing")


def nudge(bench: Workbench, direction: Point) -> None:
    keys, by = bench.selection.carried, Point(direction.x * _NUDGE, direction.y * _NUDGE)
    bench.document.edit("Move", lambda old: move(old, shifted(old, keys, by)), merge_key=keys)


def select_neighbour(
    bench: Workbench, scene: Scene, camera: Camera, direction: Point, *, extend: bool
) -> None:
    selected, bodies = bench.selection.keys, scene.bodies()
    others = {key: body for key, body in bodies.items() if key not in selected}
    origin = bounds(scene.bodies(selected).values()) if selected else camera.seen
    if (nearest := neighbour(others, origin, direction if selected else None)) is not None:
        bench.selection.select([nearest, *(selected if extend else ())])
        camera.bring_into_view(bodies[nearest])


def neighbour(areas: Mapping[_Thing, QRectF], origin: QRectF, way: Point | None) -> _Thing | None:
    """The nearest that lies that way, or with no way the nearest of all."""
    distances = {}
    for thing, area in areas.items():
        offset = area.center() - origin.center()
        if way is None:
            distances[thing] = offset.manhattanLength()
        elif (ahead := QPointF.dotProduct(offset, QPointF(*way))) > 0:
            aside = abs(offset.x() * way.y) + abs(offset.y() * way.x)
            distances[thing] = ahead + 2 * aside + (10_000 if aside > 4 * ahead else 0)
    return min(distances, key=distances.__getitem__, default=None)
