"""A tiling window manager pays no heed to a window's minimum size."""

import pytest
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QLayout

from goap_editor.ui.theme.styling import icon


@pytest.mark.parametrize("size", [(0, 16), (16, 0), (-4, -4)], ids=str)
def test_an_icon_with_no_room_is_not_drawn(app, qtlog, size):
    assert (icon("x").pixmap(QSize(*size)).isNull(), qtlog.records) == (True, [])
    assert icon("x").pixmap(16).size() == QSize(16, 16)


def test_every_tab_is_painted_in_a_tiny_window_with_no_warning(guard, qtlog):
    window = guard.window
    guard.plan()
    window.layout().setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
    window.setMinimumSize(1, 1)
    for index in range(window.tabs.count()):
        window.tabs.setCurrentIndex(index)
        for height in range(100, 400, 20):
            window.resize(2 * height, height)
            guard.settle()
            assert window.grab().height() == height
    assert [r.message for r in qtlog.records if "propagateSizeHints" not in r.message] == []
