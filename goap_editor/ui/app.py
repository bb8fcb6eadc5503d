"""Starts Qt and opens the first window."""

import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from goap_editor.ui.theme import COLOURS, apply_theme, icon
from goap_editor.ui.window import open_window


def prepare_application(app: QApplication) -> None:
    app.setOrganizationName("GOAP Editor")
    app.setApplicationName("GOAP Editor")
    apply_theme(app)
    app.setWindowIcon(icon("dice-five-fill", COLOURS.accent))


def run_editor(path: Path | None) -> int:
    app = QApplication(sys.argv[:1])
    prepare_application(app)
    window = open_window()
    if path:
        QTimer.singleShot(0, window, lambda: window.commands.files.open_path(path))
    return app.exec()
