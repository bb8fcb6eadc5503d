"""A row of buttons that choose among the pages of a tab."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QPushButton, QWidget

from goap_editor.ui.widgets.column import side_by_side


class PageSwitch(QWidget):
    chosen = Signal(int)

    def __init__(self, captions: Sequence[str], *, inset: bool = True) -> None:
        super().__init__()
        self._group = QButtonGroup(self)
        for number, caption in enumerate(captions):
            self._group.addButton(switch := QPushButton(caption), number)
            switch.setProperty("role", "page")
            switch.setCheckable(True)
            switch.setChecked(not number)
        row = side_by_side(*self._group.buttons(), stretch=True)
        if inset:
            row.setContentsMargins(10, 8, 10, 0)
        self.setLayout(row)
        self._group.idClicked.connect(self.chosen)

    @property
    def page(self) -> int:
        return self._group.checkedId()

    def choose(self, page: int) -> None:
        self._group.button(page).click()
