"""Opens a file in the real window, offscreen, and ends when the window has nothing left to do."""

import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import QEventLoop, QSettings, QStandardPaths
from PySide6.QtWidgets import QApplication

from goap_editor.ui.app import prepare_application
from goap_editor.ui.shell.window import open_window


def open_until_idle(path: Path) -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    QStandardPaths.setTestModeEnabled(True)
    prepare_application(application := QApplication([]))
    with tempfile.TemporaryDirectory() as folder:
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        window = open_window()
        window.commands.files.open_path(path)
        checks = window.bench.checks
        while checks.findings_task.is_running or checks.scenarios_task.is_running:
            application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        window.bench.document.history.setClean()
        window.close()


if __name__ == "__main__":
    open_until_idle(Path(sys.argv[1]))
