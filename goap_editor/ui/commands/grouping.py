"""Commands for groups and notes."""

from functools import partial

from PySide6.QtCore import QMarginsF, QPoint, QRectF
from PySide6.QtWidgets import QWidget

from goap_editor.edits.dominoes import numbered
from goap_editor.edits.groups import set_group
from goap_editor.model.groups import groups_of
from goap_editor.model.project import Note, Point
from goap_editor.ui.canvas.group_folding import fold
from goap_editor.ui.canvas.placement import free_spot
from goap_editor.ui.canvas.view import Canvas
from goap_editor.ui.commands.command_group import CommandGroup
from goap_editor.ui.dominoes.notes import size_of_note
from goap_editor.ui.state.workbench import Workbench

_ABOVE = QMarginsF(0, 100, 0, 0)
_INSET = QMarginsF(50, 50, 50, 50)


class GroupCommands(CommandGroup):
    def __init__(self, bench: Workbench, window: QWidget, canvas: Canvas) -> None:
        super().__init__(bench, window)
        self._canvas = canvas
        on_canvas = partial(self._command, within=canvas)
        self.add_note = on_canvas("Add N&ote", self.add_note_at, "N", picture="note")
        self.group = on_canvas("&Group", self._group, "Ctrl+G")
        self.ungroup = on_canvas("&Ungroup", self._ungroup, "Ctrl+Shift+G")
        self.fold = on_canvas("&Collapse", self._fold, "C")
        self.all = [self.group, self.ungroup, self.fold]
        bench.selection.changed.connect(self._refresh)
        bench.document.changed.connect(self._refresh)
        self._refresh()

    def add_note_at(self, point: QPoint | None = None) -> None:
        """By default in a free spot above the selection, or above all that is in view."""
        self._canvas.come_forward()
        if point is None:
            seen, scene = self._canvas.seen, self._canvas.domino_scene
            near = (scene.bounds(self._bench.selection.keys or None) + _ABOVE) & (seen - _INSET)
            wanted = QRectF((near if near.isValid() else seen - _INSET).topLeft(), size_of_note(""))
            corner = free_spot(self._canvas.domino_scene.taken, wanted)
        else:
            at = self._canvas.mapToScene(point).toPoint()
            corner = Point(at.x(), at.y())
        self._canvas.note_editor.write_on(Note(""), corner)

    def _selected_groups(self) -> set[str]:
        """The empty name stands for dominoes that have no group."""
        keys = self._bench.selection.keys
        return {each.group for each in self._bench.document.project.dominoes if each.key in keys}

    def _groups_to_fold(self) -> set[str]:
        """With nothing selected, all."""
        if self._bench.selection.keys:
            return self._selected_groups() - {""}
        return set(groups_of(self._bench.document.project))

    def _refresh(self) -> None:
        selected, to_fold = self._selected_groups(), self._groups_to_fold()
        would_expand = to_fold and to_fold <= self._bench.document.project.collapsed
        which = "" if self._bench.selection.keys else " All"
        self.group.setEnabled(bool(selected))
        self.ungroup.setEnabled(bool(selected - {""}))
        self.fold.setEnabled(bool(to_fold))
        self.fold.setText(("&Expand" if would_expand else "&Collapse") + which)

    def _group(self) -> None:
        """One whole group among the selected takes the others in. Otherwise a new one begins."""
        document, keys = self._bench.document, self._bench.selection.keys
        whole = list(self._bench.selection.whole_groups)
        name = whole[0] if len(whole) == 1 else numbered("Group", groups_of(document.project))
        document.edit("Group", lambda project: set_group(project, keys, name))
        self._canvas.come_forward()
        self._canvas.note_editor.rename(self._canvas.domino_scene.groups[name])

    def _ungroup(self) -> None:
        keys = self._bench.selection.keys
        self._bench.document.edit("Ungroup", lambda project: set_group(project, keys, ""))

    def _fold(self) -> None:
        document, names = self._bench.document, self._groups_to_fold()
        fold(document, names, not names <= document.project.collapsed)
        if domino := self._bench.selection.domino:
            self._canvas.bring_into_view(self._canvas.domino_scene.bounds([domino.key]))
