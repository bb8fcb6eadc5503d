"""Cut, copy, paste and duplicate. The clipboard holds a small project file, as text."""

from functools import partial

from PySide6.QtCore import QPoint, QPointF
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from goap_editor.edits.clipboard import extract, paste
from goap_editor.edits.dominoes import delete
from goap_editor.errors import GoapError
from goap_editor.formats.loading import project_from_text
from goap_editor.formats.project.writer import write_project
from goap_editor.formats.sheets.sheet_files import pasted_rows
from goap_editor.model.project import Point, Project
from goap_editor.ui.canvas.placement import (
    bounds,
    frame_around,
    free_spot,
    rectangles,
    with_positions,
)
from goap_editor.ui.canvas.view import Canvas
from goap_editor.ui.commands.command_group import CommandGroup, Keys
from goap_editor.ui.commands.exchange import import_rows
from goap_editor.ui.state.workbench import Workbench
from goap_editor.ui.widgets import dialogs


class ClipboardCommands(CommandGroup):
    def __init__(self, bench: Workbench, window: QWidget, canvas: Canvas) -> None:
        super().__init__(bench, window)
        self._canvas = canvas
        on_canvas = partial(self._command, within=canvas)
        self.cut = on_canvas("Cu&t", self._cut, Keys.Cut, picture="scissors")
        self.copy = on_canvas("&Copy", self._copy, Keys.Copy, picture="copy")
        self.paste = on_canvas("&Paste", self.paste_at, Keys.Paste, picture="clipboard-text")
        self.duplicate = on_canvas("&Duplicate", self._duplicate, "Ctrl+D")
        bench.selection.changed.connect(self._refresh)
        self._refresh()

    def paste_at(self, point: QPoint | None = None) -> None:
        """By default in the middle of the view."""
        try:
            clipping = with_positions(project_from_text(QGuiApplication.clipboard().text()))
        except GoapError:
            self._paste_rows()
            return
        middle = self._canvas.seen.center() if point is None else self._canvas.mapToScene(point)
        self._add("Paste", clipping, middle)

    def _paste_rows(self) -> None:
        try:
            sheet = pasted_rows(QGuiApplication.clipboard().text())
        except GoapError as error:
            self._bench.document.status_message.emit(f"Nothing was pasted. {error}")
            return
        if sheet.rows:
            if warning := import_rows(self._bench, self._canvas, "Paste", sheet):
                dialogs.show_message(self._window, "The rows were pasted.", warning)
        else:
            self._bench.document.status_message.emit(
                "The clipboard holds no dominoes or rows of a sheet."
            )

    def _refresh(self) -> None:
        for action in (self.cut, self.copy, self.duplicate):
            action.setEnabled(bool(self._bench.selection.keys))

    def _clipping(self) -> Project:
        return extract(self._bench.document.project, self._bench.selection.keys)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(write_project(self._clipping()))

    def _cut(self) -> None:
        self._copy()
        keys = self._bench.selection.keys
        self._bench.document.edit("Cut", lambda project: delete(project, keys))

    def _duplicate(self) -> None:
        clipping = self._clipping()
        self._add("Duplicate", clipping, bounds(rectangles(clipping).values()).center())

    def _add(self, label: str, clipping: Project, middle: QPointF) -> None:
        self._canvas.come_forward()
        project, area = self._bench.document.project, bounds(rectangles(clipping).values())
        if is_framed := any(domino.group for domino in clipping.dominoes):
            area = frame_around(area, collapsed=False)
        frames = [group.body for group in self._canvas.domino_scene.groups.values() if is_framed]
        spot = free_spot(
            [*self._canvas.domino_scene.taken, *frames], area.translated(middle - area.center())
        )
        shift = Point(spot.x - round(area.x()), spot.y - round(area.y()))
        pasted = paste(project, clipping, shift)
        self._bench.document.edit(label, lambda _: pasted.project)
        self._bench.selection.select(pasted.keys)
        if pasted.keys:
            self._canvas.show_whole(self._canvas.domino_scene.bounds(pasted.keys))
        if pasted.summary:
            self._bench.document.status_message.emit(pasted.summary)
