"""Typing in place on a note, or on the name of a group."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QFont, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from goap_editor.edits.dominoes import write_note
from goap_editor.edits.groups import rename_group
from goap_editor.model.project import Note, Point, Project
from goap_editor.ui.canvas.camera import Camera
from goap_editor.ui.canvas.items.group_item import GroupItem
from goap_editor.ui.dominoes.notes import size_of_note
from goap_editor.ui.dominoes.text_metrics import Style, font_for
from goap_editor.ui.state.document import Document
from goap_editor.ui.widgets.field import TEMPORARY_FOCUS_LOSS


class _Editing(NamedTuple):
    label: str
    hint: str
    style: Style
    area: Callable[[str], QRectF]
    change: Callable[[Project, str], Project]


class NoteEditor(QPlainTextEdit):
    hint_changed = Signal()

    def __init__(self, document: Document, camera: Camera) -> None:
        super().__init__(camera)
        self._document = document
        self._camera = camera
        self._job: _Editing | None = None
        self.setProperty("role", "on-canvas")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.hide()
        self.textChanged.connect(self._position)
        camera.moved.connect(self._position)
        document.commit_requested.connect(self._finish)
        document.opened.connect(self._close)

    @property
    def hint(self) -> str:
        return self._job.hint if self._job else ""

    def write_on(self, note: Note, corner: Point) -> None:
        """A new note joins the project once it has words."""
        job = _Editing(
            "Edit Note" if note.text else "Add Note",
            "Type a note.  Shift+Enter starts a new line.  Enter ends.  Esc cancels.",
            Style.LINE,
            lambda text: QRectF(QPointF(*corner), size_of_note(text + " ")),
            lambda project, text: write_note(project, replace(note, text=text.strip()), corner),
        )
        self._begin(job, "Note", note.text)
        self.moveCursor(QTextCursor.MoveOperation.End)

    def rename(self, group: GroupItem) -> None:
        name, bar = group.name, group.bar
        job = _Editing(
            "Rename Group",
            "Name the group.  Another group's name joins the two.  Enter ends.  Esc cancels.",
            Style.NAME,
            lambda _: QRectF(bar.left() + bar.height() - 5, bar.top() + 2, 200, bar.height() - 2),
            lambda project, text: rename_group(project, name, text),
        )
        self._begin(job, "Name of the group", name)
        self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        with_shift = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if event.key() == Qt.Key.Key_Escape:
            self._close()
        elif is_enter and with_shift:
            self.insertPlainText("\n")
        elif is_enter or event.key() == Qt.Key.Key_Tab:
            self._finish()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in TEMPORARY_FOCUS_LOSS:
            self._finish()

    def _begin(self, job: _Editing, name: str, text: str) -> None:
        self._document.commit_typing()
        self._camera.bring_into_view(job.area(text))
        self._job = job
        self.setAccessibleName(name)
        self.setPlainText(text)
        self.show()
        self.setFocus()
        self.hint_changed.emit()

    def _position(self) -> None:
        if self._job:
            font = QFont(font_for(self._job.style))
            scale = max(1, self._camera.zoom)  # It stays readable from afar.
            font.setPixelSize(round(font.pixelSize() * scale))
            self.setFont(font)
            area = self._job.area(self.toPlainText())
            self.resize((area.size() * scale).toSize())
            corner = self._camera.mapFromScene(area.topLeft())
            self.move(min(corner.x(), self._camera.width() - self.width()), corner.y())

    def _finish(self) -> None:
        if job := self._job:
            self._close()
            self._document.edit(job.label, lambda project: job.change(project, self.toPlainText()))

    def _close(self) -> None:
        self._job = None
        if self.window().focusWidget() is self:
            self._camera.setFocus()
        self.hide()
        self.hint_changed.emit()
