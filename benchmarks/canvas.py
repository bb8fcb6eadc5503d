"""The real window, offscreen, with many dominoes: opening, arranging, frames and an edit."""

import json
import os
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter

from PySide6.QtCore import QPoint, QSettings
from PySide6.QtWidgets import QApplication

from benchmarks import kinds
from goap_editor.model.edits import move, shifted, type_at
from goap_editor.model.project import Part, Place, Point
from goap_editor.ui.app import prepare_application
from goap_editor.ui.window import Window, open_window

_FRAMES = 40


def timings(dominoes: int) -> dict[str, float]:
    """In seconds. Frames are at the 95th percentile."""
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    if QApplication.instance() is None:
        prepare_application(QApplication([]))
    with tempfile.TemporaryDirectory() as folder:
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        path = Path(folder, "large.goap.json")
        path.write_text(json.dumps(kinds.chores(dominoes // 4, Random(0))), "utf-8")
        window = open_window()
        window.resize(1600, 900)
        window.commands.files.open_path(path)
        window.commands.files.save.trigger()  # With positions, as a project is from then on.
        _close(window)
        window = open_window()
        window.resize(1600, 900)
        found = _measure(window, path)
        _close(window)
    return found


def _close(window: Window) -> None:
    window.bench.document.history.setClean()
    window.close()


def _measure(window: Window, path: Path) -> dict[str, float]:
    canvas, document = window.canvas, window.bench.document

    def timed(change: Callable[[], object]) -> float:
        began = perf_counter()
        change()
        for _ in range(2):  # A change asks for a repaint, which comes in the next round.
            QApplication.processEvents()
        return perf_counter() - began

    def frames(change: Callable[[int], object]) -> float:
        return quantiles((timed(partial(change, n)) for n in range(_FRAMES)), n=20)[-1]

    def pan(frame: int) -> None:
        canvas.pan(QPoint(7, 0) * (-1) ** frame)

    def retype(cost: int) -> None:
        document.edit("Type", lambda old: type_at(old, Place(key, Part.COST), str(cost)))

    found = {"Open": timed(lambda: window.commands.files.open_path(path))}
    while window.bench.watcher.finding.is_running:
        QApplication.processEvents()
    document.edit("Move", lambda old: move(old, shifted(old, old.positions, Point(9, 9))))
    found["Arrange"] = timed(window.commands.editing.arrange.trigger)
    key, (x, y) = next(iter(document.project.positions.items()))
    canvas.fit_all()
    found["Pan, zoomed to fit"] = frames(pan)
    found["Zoom, 2% to 100%"] = frames(lambda n: canvas.zoom_to(0.02 * 50 ** (n / _FRAMES)))
    canvas.centerOn(x, y)
    found["Pan, close up"] = frames(pan)
    found["Drag"] = frames(lambda n: canvas.board.preview_positions({key: Point(x + n + 1, y)}))
    found["Edit"] = median(timed(partial(retype, cost)) for cost in range(20, 25))
    return found
