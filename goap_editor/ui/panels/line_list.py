"""A list of typed lines, such as a scenario's rules, with an empty field for one more."""

from collections.abc import Callable, Sequence

from goap_editor.compiler.domain import Mistake
from goap_editor.edits.completion import Completion
from goap_editor.model.project import Part, Place
from goap_editor.ui.panels.bound_field import BoundField, Writer
from goap_editor.ui.panels.form import FieldList
from goap_editor.ui.state.document import Document


class LineList(FieldList):
    def __init__(
        self,
        document: Document,
        placeholder: str,
        write_all: Callable[[tuple[str, ...]], None],
        complete: Callable[[str, int], Completion],
    ) -> None:
        def make_field(write: Writer) -> BoundField:
            made = BoundField(document, placeholder, write)
            made.field.setPlaceholderText(placeholder)
            made.field.complete = complete
            return made

        def write_row(row: int, text: str) -> None:
            lines = (*self._lines[:row], text.strip(), *self._lines[row + 1 :])
            write_all(tuple(filter(None, dict.fromkeys(lines))))

        super().__init__(make_field, write_row)
        self._lines: Sequence[str] = ()

    def show_lines(self, lines: Sequence[str], trouble: Callable[[str], str]) -> None:
        """`trouble` says what is wrong with a line, if anything."""
        self._lines = lines
        for field, line in zip(self.resized(len(lines) + 1), [*lines, ""], strict=True):
            cause = line and trouble(line)
            field.show_text(line, Mistake(Place(None, Part.SCENARIO), "", cause) if cause else None)
