"""A scrolling column of widgets: the body of most panels."""

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import QHBoxLayout, QLayout, QScrollArea, QVBoxLayout, QWidget

from goap_editor.ui.widgets.text import discard


class Column(QScrollArea):
    def __init__(self, spacing: int = 6, side_margin: int = 10) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        body = QWidget()
        outer = QVBoxLayout(body)
        outer.setContentsMargins(side_margin, 4, side_margin, 8)
        self.rows = QVBoxLayout()
        self.rows.setSpacing(spacing)
        outer.addLayout(self.rows)
        outer.addStretch(1)
        self.setWidget(body)

    def scroll_to(self, widget: QWidget) -> None:
        """Waits for the layout, since the widget may only just have appeared."""
        QTimer.singleShot(30, widget, lambda: self.ensureWidgetVisible(widget, 0, 8))

    def minimumSizeHint(self) -> QSize:
        return QSize(220, 56)


def stack(parent: QWidget | None = None, spacing: int = 4) -> QVBoxLayout:
    layout = QVBoxLayout(parent) if parent else QVBoxLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    return layout


def side_by_side(*widgets: QWidget, stretch: bool = False) -> QHBoxLayout:
    """With `stretch` they keep to the left; otherwise the first takes the spare room."""
    layout = QHBoxLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(6)
    for widget in widgets:
        layout.addWidget(widget, int(not stretch and widget is widgets[0]))
    if stretch:
        layout.addStretch(1)
    return layout


def clear_layout(layout: QLayout) -> None:
    while (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            discard(widget)
        elif (inner := item.layout()) is not None:
            clear_layout(inner)
