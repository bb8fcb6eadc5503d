"""Starts Qt. The rest of `ui` is imported only then, since its colours depend on the system's."""

import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication


def name_application() -> None:
    """The settings are found by these names."""
    QApplication.setOrganizationName("GOAP Editor")
    QApplication.setApplicationName("GOAP Editor")


def run_editor(path: Path | None) -> int:
    app = QApplication(sys.argv[:1])
    name_application()
    from goap_editor.ui.app import open_first_window

    open_first_window(app, path)
    return app.exec()
