"""A list, a number box and a slider that do not change as the panel scrolls across them."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QSlider, QSpinBox

from goap_editor.ui.widgets.text import as_tooltip

_SHORTEST_SLIDE = 20
_LONGEST_WHOLE_SLIDE = 1000


class ChoiceBox(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)

    def show_options(self, options: Sequence[str], chosen: int) -> None:
        if list(options) != [self.itemText(row) for row in range(self.count())]:
            self.clear()
            self.addItems(list(options))
            self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)
        self.setCurrentIndex(chosen)
        self.setToolTip(as_tooltip(self.currentText()))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class NumberBox(QSpinBox):
    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setKeyboardTracking(False)

    def commit(self) -> None:
        if self.lineEdit().isModified():
            self.interpretText()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.lineEdit().setText(self.textFromValue(self.value()))
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class Slider(QSlider):
    """Over a wide range, such as a million, it covers just the stretch around its value."""

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The number box beside it takes the keys.
        self.setFixedHeight(14)

    def show_number(self, number: int, low: int, high: int) -> None:
        if not self.isSliderDown():
            reach = max(_SHORTEST_SLIDE, 2 * abs(number))
            is_wide = high - low > _LONGEST_WHOLE_SLIDE
            self.setRange(*((max(low, -reach), min(high, reach)) if is_wide else (low, high)))
            self.setValue(number)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
