"""Spreadsheets in and out, and pictures of the canvas."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from goap_editor.formats.files import write_text
from goap_editor.formats.graphml import write_graphml
from goap_editor.formats.sheets.rows import Cells, merged
from goap_editor.formats.sheets.sheet_files import read_sheet, write_sheet
from goap_editor.model.errors import GoapError, counted
from goap_editor.ui import dialogs
from goap_editor.ui.arranging import arranged, with_positions
from goap_editor.ui.canvas.view import Canvas
from goap_editor.ui.commands.files import FileCommands
from goap_editor.ui.commands.group import CommandGroup
from goap_editor.ui.pictures import write_picture
from goap_editor.ui.workbench import Workbench

_SHEETS = "Spreadsheets (*.csv *.xlsx *.tsv);;All files (*)"


class ExchangeCommands(CommandGroup):
    def __init__(
        self, bench: Workbench, window: QWidget, canvas: Canvas, files: FileCommands
    ) -> None:
        super().__init__(bench, window)
        self._canvas, self._files = canvas, files
        self.import_sheet = self._command("&Import Spreadsheet…", self._choose_sheet, "Ctrl+I")
        self.export_as = QMenu("E&xport As", window)
        document = bench.document
        writers: dict[str, Callable[[Path], None]] = {
            "Actions": lambda path: write_sheet(path, document.project),
            "Canvas": lambda path: write_picture(path, canvas.board),
            "Links": lambda path: write_text(path, write_graphml(document.project)),
        }
        formats = {"Actions": ("CSV", "XLSX"), "Canvas": ("PNG", "SVG"), "Links": ("GraphML",)}
        for what, names in formats.items():
            for name in names:
                export = partial(self._export, f".{name.lower()}", writers[what])
                self.export_as.addAction(self._command(f"{what} as {name}…", export))

    def import_path(self, path: Path) -> None:
        try:
            rows, warning = read_sheet(path)
        except GoapError as error:
            dialogs.tell(self._window, "Nothing was imported.", str(error))
            return
        if not self._bench.document.is_open:
            self._files.start_new()
        take_in_rows(self._bench, self._canvas, "Import", rows)
        if warning:
            dialogs.tell(self._window, f"{path.name} was imported.", warning)

    def _choose_sheet(self) -> None:
        if path := dialogs.ask_path_to_open(self._window, self._files.beside("").parent, _SHEETS):
            self.import_path(path)

    def _export(self, suffix: str, write: Callable[[Path], None]) -> None:
        path = dialogs.ask_path_to_write(self._window, "Export", self._files.beside(suffix), suffix)
        if path is None:
            return
        try:
            if path.suffix.lower() != suffix:
                raise GoapError(f'{path}: The name must end in "{suffix}".')
            write(path)
        except GoapError as error:
            dialogs.tell(self._window, "Nothing was exported.", str(error))
        else:
            self._bench.document.said.emit(f"Exported {path}")


def take_in_rows(bench: Workbench, canvas: Canvas, label: str, rows: Iterable[Cells]) -> None:
    """New actions are laid out below the others. All that came or changed is selected."""
    project, added, updated = merged(bench.document.project, rows)
    is_first = not bench.document.project.actions
    bench.document.edit(label, lambda _: arranged(project) if is_first else with_positions(project))
    bench.selection.select([] if is_first else [*added, *updated])
    if is_first:
        canvas.show_whole_project()
    elif added or updated:
        canvas.bring_into_view(canvas.board.bounds(added or updated))
    bench.document.said.emit(f"Added {counted(len(added), 'action')}, and updated {len(updated):,}")
