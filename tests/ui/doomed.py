"""An editor with two windows of unsaved work, which goes on editing until it is killed."""

import sys
from dataclasses import replace
from itertools import count
from pathlib import Path

from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication

from goap_editor.ui.app import prepare_application
from goap_editor.ui.shell.window import open_window

settings, path = sys.argv[1:]
QSettings.setDefaultFormat(QSettings.Format.IniFormat)
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, settings)
prepare_application(app := QApplication())
saved, unsaved, edits = open_window(), open_window(), count(1)
saved.commands.files.open_path(Path(path))
unsaved.commands.files.start_new()


def edit():
    number = next(edits)
    for window in (saved, unsaved):
        window.bench.document.edit("Rename", lambda old: replace(old, name=f"Edit {number}"))
    print(number, flush=True)
    QTimer.singleShot(20, edit)


edit()
app.exec()
