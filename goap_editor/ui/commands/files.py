"""New, open, save and export, and the question before work is lost."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from goap_editor.edits.dominoes import new_project
from goap_editor.errors import GoapError
from goap_editor.formats.files import fingerprint, write_text
from goap_editor.formats.loading import load_file
from goap_editor.formats.project.writer import write_project
from goap_editor.model.project import Project
from goap_editor.ui.canvas.placement import with_positions
from goap_editor.ui.commands.command_group import CommandGroup, Keys
from goap_editor.ui.commands.exporting import Exporter
from goap_editor.ui.safety.file_watcher import FileWatcher
from goap_editor.ui.safety.recovery import Copy, Recovery
from goap_editor.ui.shell.samples import SAMPLES, Sample
from goap_editor.ui.state.recent_files import forget_file, recent_files, remember_file
from goap_editor.ui.state.workbench import Workbench
from goap_editor.ui.widgets import dialogs
from goap_editor.ui.widgets.text import for_menu

PROJECT_SUFFIX = ".goap.json"


class FileCommands(CommandGroup):
    def __init__(self, bench: Workbench, window: QWidget) -> None:
        super().__init__(bench, window)
        self._document = bench.document
        self._exporter = Exporter(bench.document, window, lambda: self.beside(".game.json"))
        self.file_watcher = FileWatcher(bench.document, window)
        self.recovery = Recovery(bench.document, self.file_watcher)
        self.new = self._command("&New", self.start_new, Keys.New, picture="file-plus")
        self.open = self._command("&Open…", self.choose_and_open, Keys.Open, picture="folder-open")
        self.save = self._command("&Save", self._save, Keys.Save, picture="floppy-disk")
        self.save_as = self._command("Save &As…", self._save_as, "Ctrl+Shift+S")
        self.export = self._command(
            "&Export for Game…", self._exporter.export, "Ctrl+E", picture="export"
        )
        self.recent = QMenu("Open &Recent", window)
        self.recent.aboutToShow.connect(self._list_recent)
        self.samples = QMenu("Open Sam&ple", window)
        for sample in SAMPLES:
            self.samples.addAction(sample.title, partial(self.open_sample, sample))

    @property
    def title(self) -> str:
        path = self._document.path
        return path.name if path else self._document.project.name or "Untitled"

    def beside(self, suffix: str) -> Path:
        """A name for a file that is made from the project."""
        return self._folder() / (self._stem() + suffix)

    def may_discard(self) -> bool:
        self._document.commit_typing()
        if not self._document.is_modified:
            return True
        decision = dialogs.ask_about_changes(self._window, self.title)
        if decision is dialogs.Decision.KEEP:
            return self._save()
        return decision is dialogs.Decision.DISCARD

    def start_new(self) -> None:
        self.start_with(new_project())

    def open_sample(self, sample: Sample) -> None:
        self.start_with(sample.load())

    def start_with(self, project: Project) -> bool:
        """Returns whether the designer went through with it."""
        if agreed := self.may_discard():
            self._show(project, None)
        return agreed

    def choose_and_open(self) -> None:
        if path := dialogs.ask_path_to_open(self._window, self._folder()):
            self.open_path(path)

    def open_path(self, path: Path) -> None:
        """Reads first, so that a bad file costs no question, and again in case of a save."""
        self._document.commit_typing()
        try:
            loaded = load_file(path)
            asked = self._document.is_modified
            if not self.may_discard():
                return
            project, is_export = load_file(path) if asked else loaded
        except GoapError as error:
            forget_file(path)
            dialogs.show_message(self._window, "The file cannot be opened.", str(error))
            return
        remember_file(path)
        # An export opens as a new project, so that Save cannot overwrite the game's file.
        self._show(project, None if is_export else path.absolute())

    def recover(self, project: Project, copy: Copy) -> None:
        """The old copy goes only once this window has one of its own."""
        path, seen = copy.origin()
        self._show(project, path)
        self.file_watcher.mark_seen(seen)
        self._document.history.resetClean()
        if self.recovery.keep():
            copy.discard()

    def _show(self, project: Project, path: Path | None) -> None:
        self.file_watcher.mark_seen(fingerprint(path) if path else None)
        self._document.open(with_positions(project), path)

    def _save(self) -> bool:
        path = self._document.path
        if path is None:
            return self._save_as()
        if self.file_watcher.would_overwrite(path) and not dialogs.may_overwrite(
            self._window, path.name
        ):
            return False
        return self._save_to(path)

    def _save_as(self) -> bool:
        suggestion = self.beside(PROJECT_SUFFIX)
        path = dialogs.ask_path_to_write(self._window, "Save As", suggestion, PROJECT_SUFFIX)
        if path and not (self._document.path or self._document.project.name):
            self._document.edit("Rename Project", lambda old: replace(old, name=_stem_of(path)))
        return path is not None and self._save_to(path)

    def _save_to(self, path: Path) -> bool:
        self._exporter.prepare_to_save(path)
        try:
            write_text(path, write_project(self._document.project))
        except GoapError as error:
            advice = "Your work is still here. Try Save As, in another place."
            dialogs.show_message(self._window, "The project was not saved.", f"{error}\n\n{advice}")
            return False
        self.file_watcher.mark_seen(fingerprint(path))
        self._document.mark_saved(path)
        remember_file(path)
        self._document.status_message.emit(f"Saved {path}{self._exporter.follow_save(path)}")
        return True

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in recent_files():
            self.recent.addAction(for_menu(str(path)), partial(self.open_path, path))
        if self.recent.isEmpty():
            self.recent.addAction("No recent files").setEnabled(False)

    def _folder(self) -> Path:
        latest = self._document.path or next(iter(recent_files()), None)
        return latest.parent if latest else Path.home()

    def _stem(self) -> str:
        if self._document.path:
            return _stem_of(self._document.path)
        return re.sub(r"\W+", "-", self.title.lower()).strip("-") or "untitled"


def _stem_of(path: Path) -> str:
    return path.stem.removesuffix(".goap")
