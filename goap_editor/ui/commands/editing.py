"""Commands that add, change and remove dominoes, and the canvas's context menu."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from goap_editor.edits.dominoes import delete, set_disabled
from goap_editor.model.project import Action, Goal, Part, Place
from goap_editor.ui.canvas.view import Canvas
from goap_editor.ui.commands.clipboard import ClipboardCommands
from goap_editor.ui.commands.command_group import CommandGroup, Keys, fill_menu
from goap_editor.ui.commands.grouping import GroupCommands
from goap_editor.ui.state.workbench import Workbench


class EditCommands(CommandGroup):
    def __init__(self, bench: Workbench, window: QWidget, canvas: Canvas) -> None:
        super().__init__(bench, window)
        self._canvas = canvas
        self.clipboard = ClipboardCommands(bench, window, canvas)
        self.grouping = GroupCommands(bench, window, canvas)
        history, drop = bench.document.history, canvas.dropper.drop_in_view
        on_canvas = partial(self._command, within=canvas)
        self.undo = self._command(
            "&Undo", bench.document.undo, Keys.Undo, picture="arrow-u-up-left", commits_typing=False
        )
        self.redo = self._command(
            "&Redo", history.redo, "Ctrl+Shift+Z", Keys.Redo, "Ctrl+Y", picture="arrow-u-up-right"
        )
        self.add_action = on_canvas("Add &Action", partial(drop, Action), "A", picture="plus-bold")
        self.add_goal = on_canvas("Add &Goal", partial(drop, Goal), "G", picture="flag")
        self.type_on = on_canvas(
            "Typ&e on It", self._type_on, "Return", "Enter", "F2", picture="pencil-simple"
        )
        self.disable = on_canvas("Disa&ble", self._switch_off_or_on, "D")
        self.delete = on_canvas("De&lete", self._delete, "Del", "Backspace", picture="trash")
        self.select_all = on_canvas("&Select All", self._select_all, Keys.SelectAll)
        self.arrange = self._command("Arra&nge", canvas.arrange, "Ctrl+L", picture="tree-structure")
        for action, caption in (
            (self.undo, "Undo"),
            (self.redo, "Redo"),
            (self.add_action, "Action"),
            (self.add_goal, "Goal"),
        ):
            action.setIconText(caption)
        canvas.menu_requested.connect(self._open_context_menu)
        history.indexChanged.connect(self._refresh)
        bench.selection.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        history, selection = self._bench.document.history, self._bench.selection
        self.undo.setEnabled(history.canUndo())
        self.undo.setText(f"&Undo {history.undoText()}".strip())
        self.redo.setEnabled(history.canRedo())
        self.redo.setText(f"&Redo {history.redoText()}".strip())
        self.type_on.setEnabled(len(selection.keys) == 1 or bool(selection.group))
        self.delete.setEnabled(bool(selection.keys))
        self.disable.setEnabled(bool(self._selected_actions()))
        self.disable.setText("Disa&ble" if self._would_disable() else "Ena&ble")

    def _selected_actions(self) -> list[Action]:
        keys = self._bench.selection.keys
        return [action for action in self._bench.document.project.actions if action.key in keys]

    def _would_disable(self) -> bool:
        actions = self._selected_actions()
        return not actions or not all(action.disabled for action in actions)

    def _type_on(self) -> None:
        selection, scene = self._bench.selection, self._canvas.domino_scene
        domino, group = selection.domino, scene.groups.get(selection.group)
        self._canvas.come_forward()
        if group and (group.is_collapsed or not domino):
            self._canvas.type_on(group)
        elif domino:
            self._canvas.domino_editor.begin(Place(domino.key, Part.NAME))
        elif note := scene.notes.get(min(selection.keys)):
            self._canvas.type_on(note)

    def _switch_off_or_on(self) -> None:
        keys, disabled = self._bench.selection.keys, self._would_disable()
        label = "Disable" if disabled else "Enable"
        self._bench.document.edit(label, lambda old: set_disabled(old, keys, disabled))

    def _delete(self) -> None:
        keys = self._bench.selection.keys
        self._bench.document.edit("Delete", lambda project: delete(project, keys))
        if len(keys) > 1:
            self._bench.document.status_message.emit(
                f"Deleted {len(keys):,}. Undo brings them back."
            )

    def _select_all(self) -> None:
        self._bench.selection.select(self._canvas.domino_scene.movables)

    def _open_context_menu(self, point: QPoint) -> None:
        menu = QMenu(self._window)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        clipboard, drop_at = self.clipboard, self._canvas.dropper.drop_at
        if isinstance(domino := self._bench.selection.domino, Goal):
            menu.addAction("Plan for This Goal", partial(self._plan_for, domino))
            menu.addAction("Show Only What Matters to It", partial(self._focus_on, domino))
        if self._bench.selection.keys:
            copying = [clipboard.cut, clipboard.copy, clipboard.duplicate]
            fill_menu(menu, [self.type_on, self.disable], copying, self.grouping.all, [self.delete])
        else:
            menu.addAction(self.add_action.icon(), "Add Action", partial(drop_at, Action, point))
            menu.addAction(self.add_goal.icon(), "Add Goal", partial(drop_at, Goal, point))
            note = self.grouping.add_note.icon()
            menu.addAction(note, "Add Note", partial(self.grouping.add_note_at, point))
            menu.addAction(clipboard.paste.icon(), "Paste", partial(clipboard.paste_at, point))
            fill_menu(menu, [self.select_all, self.arrange])
        menu.popup(self._canvas.viewport().mapToGlobal(point))

    def _plan_for(self, goal: Goal) -> None:
        self._bench.planner.choose_goal(goal.key)
        self._bench.planner.plan()

    def _focus_on(self, goal: Goal) -> None:
        self._bench.planner.choose_goal(goal.key)
        self._bench.goal_focus.begin()
