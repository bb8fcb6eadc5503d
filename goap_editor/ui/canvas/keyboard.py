"""Arrow keys on the canvas: they move the selection, or with Shift the dominoes."""

from PySide6.QtCore import QPointF, Qt

from goap_editor.model import edits
from goap_editor.model.project import Key, Point
from goap_editor.ui.canvas.camera import Camera
from goap_editor.ui.canvas.scene import Scene
from goap_editor.ui.workbench import Workbench

ARROWS: dict[int, Point] = {
    Qt.Key.Key_Left: Point(-1, 0),
    Qt.Key.Key_Right: Point(1, 0),
    Qt.Key.Key_Up: Point(0, -1),
    Qt.Key.Key_Down: Point(0, 1),
}
_NUDGE = 14


def nudge(bench: Workbench, direction: Point) -> None:
    keys, by = bench.selection.keys, Point(direction.x * _NUDGE, direction.y * _NUDGE)
    bench.document.edit("Move", lambda old: edits.move(old, edits.shifted(old, keys, by)), run=keys)


def select_neighbour(bench: Workbench, scene: Scene, camera: Camera, direction: Point) -> None:
    selected = bench.selection.keys
    origin = (scene.bounds(selected) if selected else camera.seen).center()
    distances: dict[Key, float] = {}
    bodies = scene.bodies()
    for key, body in bodies.items():
        offset = body.center() - origin
        ahead = QPointF.dotProduct(offset, QPointF(*direction))
        aside = abs(offset.x() * direction.y) + abs(offset.y() * direction.x)
        if not selected or (ahead > 0 and key not in selected):
            distances[key] = abs(ahead) + 2 * aside + (10_000 if aside > 4 * abs(ahead) else 0)
    if distances:
        nearest = min(distances, key=distances.__getitem__)
        bench.selection.select([nearest])
        camera.bring_into_view(bodies[nearest])
