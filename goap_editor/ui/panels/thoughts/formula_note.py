"""A computed fact's formula under its name, with a mistake in it underlined."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from goap_editor.compiler.domain import Mistake
from goap_editor.errors import Span
from goap_editor.ui.theme.colours import COLOURS
from goap_editor.ui.widgets.column import side_by_side, stack
from goap_editor.ui.widgets.text import Text, button

_SIGN = "= "


class FormulaNote(QWidget):
    def __init__(self, use_formula: Callable[[], object]) -> None:
        super().__init__()
        self._formula = Text(role="muted")
        self._cause = Text(role="mistake")
        self._restore = button("Overridden. Use formula", use_formula, "link")
        rows = stack(self, spacing=0)
        rows.addWidget(self._formula)
        rows.addWidget(self._cause)
        rows.addLayout(side_by_side(self._restore, stretch=True))

    def show_formula(self, formula: str, mistake: Mistake | None, overridden: bool) -> None:
        self.setVisible(bool(formula))
        text = _SIGN + formula
        if mistake and mistake.span:
            span = Span(*(len(_SIGN) + at for at in mistake.span))
            self._formula.show_underlined(text, span, COLOURS.mistake)
        else:
            self._formula.setText(text)
        self._cause.show_text(mistake.cause if mistake else "")
        self._restore.setVisible(overridden)
