"""Lines the selected dominoes up."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeAlias

from PySide6.QtCore import QPointF, QRectF, QSettings
from PySide6.QtWidgets import QMenu, QWidget

from goap_editor.edits.dominoes import move
from goap_editor.model.project import Point
from goap_editor.ui.canvas.camera import GRID
from goap_editor.ui.canvas.interactions.snapping import SNAP_SETTING, is_snapping
from goap_editor.ui.canvas.placement import bounds
from goap_editor.ui.canvas.view import Canvas
from goap_editor.ui.commands.command_group import CommandGroup
from goap_editor.ui.state.workbench import Workbench

_Rule: TypeAlias = Callable[[QRectF, QRectF], QPointF]
"""From a domino's body, and the bounds of all that are selected, to its new corner."""

_RULES: Mapping[str, _Rule] = {
    "&Left Edges": lambda body, whole: QPointF(whole.left(), body.top()),
    "&Right Edges": lambda body, whole: QPointF(whole.right() - body.width(), body.top()),
    "&Top Edges": lambda body, whole: QPointF(body.left(), whole.top()),
    "&Bottom Edges": lambda body, whole: QPointF(body.left(), whole.bottom() - body.height()),
    "Snap to &Grid": lambda body, _: QPointF((body.topLeft() / GRID).toPoint() * GRID),
}


class AlignCommands(CommandGroup):
    def __init__(self, bench: Workbench, window: QWidget, canvas: Canvas) -> None:
        super().__init__(bench, window)
        self._canvas = canvas
        self._scene = canvas.domino_scene
        self.menu = QMenu("Ali&gn", window)
        for caption, rule in _RULES.items():
            self.menu.addAction(self._command(caption, partial(self._align, rule)))
        self.snapping = self._command("&Snap While Dragging", self._switch_snapping)
        self.snapping.setCheckable(True)
        self.snapping.setChecked(is_snapping())
        bench.selection.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.menu.setEnabled(bool(self._bench.selection.keys))

    def _switch_snapping(self) -> None:
        QSettings().setValue(SNAP_SETTING, self.snapping.isChecked())

    def _align(self, rule: _Rule) -> None:
        self._canvas.come_forward()
        keys = self._bench.selection.keys
        bodies, items = self._scene.bodies(keys), self._scene.movables
        whole = bounds(bodies.values())
        # The dominoes of a collapsed group share its body, and so move as one.
        corners = {k: items[k].pos() + rule(b, whole) - b.topLeft() for k, b in bodies.items()}
        positions = {key: Point(round(at.x()), round(at.y())) for key, at in corners.items()}
        self._bench.document.edit("Align", lambda project: move(project, positions))
