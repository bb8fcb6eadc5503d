"""The fields for the lines on one half of a domino, or for those that several share."""

from collections.abc import Callable, Sequence

from goap_editor.edits.completion import complete
from goap_editor.model.project import Part
from goap_editor.ui.panels.bound_field import BoundField, Writer
from goap_editor.ui.panels.form import FieldList
from goap_editor.ui.state.document import Document

_MOST_LINES = 60
"""Each is several widgets."""


class LineFields(FieldList):
    """The last field is empty, for one more line."""

    def __init__(
        self, document: Document, half: Part, placeholder: str, write: Callable[[int, str], None]
    ) -> None:
        def make_field(writer: Writer) -> BoundField:
            bound = BoundField(document, half, writer)
            if half is not Part.BLANKS:
                bound.field.complete = lambda *at: complete(document.domain, *at)
            return bound

        super().__init__(make_field, lambda row, text: write(self._lines[row], text))
        self._placeholder = placeholder
        self._lines: Sequence[int] = ()

    def for_lines(self, count: int) -> list[tuple[int, BoundField]]:
        """Each field, with the number of its line."""
        self._lines = [*range(min(count, _MOST_LINES)), count]
        fields, left_out = self.resized(len(self._lines)), count - _MOST_LINES
        for field in fields:
            field.field.setPlaceholderText(self._placeholder)
        if left_out > 0:
            fields[-1].field.setPlaceholderText(f"{left_out:,} more on the canvas")
        return list(zip(self._lines, fields, strict=True))
