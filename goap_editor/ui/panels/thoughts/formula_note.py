"""A computed fact's formula under its name, with a mistake in it underlined."""

import html
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from goap_editor.compiler.domain import Mistake
from goap_editor.ui.theme.colours import COLOURS
from goap_editor.ui.widgets.column import side_by_side, stack
from goap_editor.ui.widgets.text import Text, button


class FormulaNote(QWidget):
    def __init__(self, use_formula: Callable[[], object]) -> None:
        super().__init__()
        self._formula = Text(role="muted")
        self._formula.setTextFormat(Qt.TextFormat.RichText)
        self._cause = Text(role="mistake")
        self._restore = button("Overridden. Use formula", use_formula, "link")
        rows = stack(self, spacing=0)
        rows.addWidget(self._formula)
        rows.addWidget(self._cause)
        rows.addLayout(side_by_side(self._restore, stretch=True))

    def show_formula(self, formula: str, mistake: Mistake | None, overridden: bool) -> None:
        self.setVisible(bool(formula))
        start, end = mistake.span if mistake and mistake.span else (0, 0)
        before, fault, after = map(
            html.escape, (formula[:start], formula[start:end], formula[end:])
        )
        marked = f'<u style="color: {COLOURS.mistake}">{fault}</u>' if fault else ""
        self._formula.setText(f"= {before}{marked}{after}")
        self._cause.show_text(mistake.cause if mistake else "")
        self._restore.setVisible(overridden)
