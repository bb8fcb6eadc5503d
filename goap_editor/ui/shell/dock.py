"""The frame around one panel: its heading, and the button that hides it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDockWidget, QToolButton, QWidget

from goap_editor.ui.theme.styling import icon
from goap_editor.ui.widgets.column import side_by_side
from goap_editor.ui.widgets.elided_text import ElidedText
from goap_editor.ui.widgets.text import Text


class Dock(QDockWidget):
    """Its heading may change; its name in the View menu does not."""

    hide_requested = Signal()

    def __init__(self, name: str, panel: QWidget) -> None:
        super().__init__(name)
        self.name = name
        self.setObjectName(name)
        self.setWidget(panel)
        self.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetMovable)
        self._heading = ElidedText(name.upper(), "heading")
        self._aside = Text(role="link", wraps=False)
        closer = QToolButton()
        closer.setIcon(icon("x", "faint"))
        closer.setAccessibleName(f"Hide {name}")
        closer.setToolTip("Hide. The View menu brings it back.")
        closer.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        closer.setFixedSize(22, 22)
        closer.clicked.connect(self.hide_requested)
        title_bar, row = QWidget(), side_by_side(self._heading, self._aside, closer)
        row.setContentsMargins(10, 3, 6, 1)
        title_bar.setLayout(row)
        self.setTitleBarWidget(title_bar)

    def set_heading(self, heading: str) -> None:
        self._heading.setText(heading.upper())

    def set_aside(self, words: str) -> None:
        self._aside.setText(words)
