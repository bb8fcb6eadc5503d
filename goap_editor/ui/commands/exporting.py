"""Export for Game, by hand and on every save."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QWidget

from goap_editor.edits.facts import with_ids
from goap_editor.errors import GoapError
from goap_editor.formats.export.folder import export_on_save, old_runtime_warning, write_export
from goap_editor.formats.export.writer import write_game
from goap_editor.model.project import Export
from goap_editor.ui.commands.export_dialog import ExportDialog
from goap_editor.ui.state.document import Document
from goap_editor.ui.widgets import dialogs
from goap_editor.wording import quoted


class Exporter:
    def __init__(self, document: Document, window: QWidget, suggest: Callable[[], Path]) -> None:
        self._document = document
        self._window = window
        self._suggest = suggest
        self._last: Path | None = None
        document.opened.connect(lambda: setattr(self, "_last", None))

    def export(self) -> None:
        document = self._document
        try:
            text = write_game(document.project)
            dialog = ExportDialog(self._window, document.project)
            path = self._ask_path() if dialog.exec() else None
            dialog.deleteLater()
            if path is None:
                return
            kept = write_export(path, document.project, text, dialog.runtime)
        except GoapError as error:
            dialogs.show_message(self._window, "Nothing was exported.", str(error))
            return
        self._last, before = path, document.project
        export = Export(
            dialog.runtime, _seen_from(document.path, path) * dialog.on_save.isChecked()
        )
        document.edit("Write Ids", lambda old: replace(with_ids(old), export=export))
        own = f". Kept your own {quoted([each.name for each in kept])}" if kept else ""
        advice = (
            ""
            if document.project is before
            else ". Save the project to keep its ids and these choices."
        )
        document.status_message.emit(f"Exported {path}{own}{advice}")
        if warning := old_runtime_warning(path, export.runtime):
            dialogs.show_message(self._window, f"{path.name} was exported.", warning)

    def prepare_to_save(self, path: Path) -> None:
        """The game is about to get the new names, and the way to it starts from the new place."""
        document, export = self._document, self._document.project.export
        if export.path and not document.domain.mistakes:
            document.edit("Write Ids", with_ids)
        if export.path and path != document.path:
            target = (document.path.parent if document.path else Path()) / export.path
            moved = export._replace(path=_seen_from(path, target))
            document.edit("Move", lambda old: replace(old, export=moved))

    def follow_save(self, path: Path) -> str:
        """Returns what to add to the news of the save."""
        project = self._document.project
        if not project.export.path:
            return ""
        try:
            exported = export_on_save(project, path)
        except GoapError as error:
            return f", but the game's copy is out of date. {error}"
        warning = old_runtime_warning(exported, project.export.runtime)
        return f", and exported {exported}" + (warning and f". {warning}")

    def _ask_path(self) -> Path | None:
        path, kept = self._document.path, self._document.project.export.path
        known = Path(os.path.normpath(path.parent / kept)) if path and kept else self._last
        return dialogs.ask_path_to_write(
            self._window, "Export for Game", known or self._suggest(), ".json"
        )


def _seen_from(project: Path | None, target: Path) -> str:
    """Relative where that can be, so that it holds for a whole team."""
    try:
        return Path(os.path.relpath(target, project.parent) if project else target).as_posix()
    except ValueError:  # On Windows, for another drive.
        return target.as_posix()
