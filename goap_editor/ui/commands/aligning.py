"""Lines the selected dominoes up."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeAlias

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QMenu, QWidget

from goap_editor.model.edits import move
from goap_editor.model.project import Point
from goap_editor.ui.canvas.camera import GRID
from goap_editor.ui.canvas.view import Canvas
from goap_editor.ui.commands.group import CommandGroup
from goap_editor.ui.workbench import Workbench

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
        self._board = canvas.board
        self.menu = QMenu("Ali&gn", window)
        for caption, rule in _RULES.items():
            self.menu.addAction(self._command(caption, partial(self._align, rule)))
        bench.selection.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.menu.setEnabled(bool(self._bench.selection.keys))

    def _align(self, rule: _Rule) -> None:
        keys = self._bench.selection.keys
        whole = self._board.bounds(keys)
        corners = {key: rule(self._board.dominoes[key].body, whole) for key in keys}
        positions = {key: Point(round(at.x()), round(at.y())) for key, at in corners.items()}
        self._bench.document.edit("Align", lambda project: move(project, positions))
