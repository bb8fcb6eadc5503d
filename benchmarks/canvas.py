"""The real window, offscreen, with many dominoes: opening, arranging, frames and edits."""

import json
import os
import tempfile
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter

from PySide6.QtCore import QEvent, QObject, QPoint, QSettings
from PySide6.QtWidgets import QApplication

from benchmarks import kinds
from goap_editor.edits.dominoes import move, shifted
from goap_editor.model.project import Part, Place, Point
from goap_editor.ui.app import prepare_application
from goap_editor.ui.shell.window import Window, open_window
from goap_editor.ui.state.planner import Phase
from goap_editor.ui.state.typed_edits import commit_text

_FRAMES = 60
_EDITS = 9


def tech_tree(dominoes: int) -> kinds.Content:
    """Links run everywhere, and the search takes long."""
    return kinds.tech_tree(dominoes // 16, Random(0), spending=0.3)


def shifts(dominoes: int) -> kinds.Content:
    """Chores with a goal for every five. Arranged, they fill the view at any zoom."""
    content = kinds.chores(round(dominoes / 4.2), Random(0))
    (wishes,) = (goal["requisites"] for goal in content["goals"])
    fives = range(0, len(wishes), 10)
    content["goals"] = [{"name": f"Shift {n}", "requisites": wishes[n : n + 10]} for n in fives]
    return content


def start_qt() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    if QApplication.instance() is None:
        prepare_application(QApplication([]))


def timings(content: kinds.Content, *, while_planning: bool = False) -> dict[str, float]:
    """In seconds. Frames are at the 95th percentile, and edits at the median."""
    start_qt()
    with tempfile.TemporaryDirectory() as folder:
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        path = Path(folder, "large.goap.json")
        path.write_text(json.dumps(content), "utf-8")
        window = open_window()
        window.commands.files.open_path(path)
        window.commands.files.save.trigger()  # With positions, as a project is from then on.
        _close(window)
        window = open_window()
        window.resize(1600, 900)
        found = _measure(window, path, while_planning)
        _close(window)
    return found


def _close(window: Window) -> None:
    window.bench.document.history.setClean()
    window.close()


class _Stopwatch(QObject):
    """Times a change until the canvas is painted, with all else that the window does meanwhile."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.keeps_planning = False
        self._planner = window.bench.planner
        self._viewport = window.canvas.viewport()
        self._is_painted = False
        self._viewport.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self._is_painted |= event.type() is QEvent.Type.Paint
        return False

    def time(self, change: Callable[[], object]) -> float:
        if self.keeps_planning and self._planner.phase is not Phase.SEARCHING:
            self._planner.plan()
        QApplication.processEvents()
        began, self._is_painted = perf_counter(), False
        change()
        self._viewport.update()
        while not self._is_painted:
            QApplication.processEvents()
        return perf_counter() - began

    def frames(self, change: Callable[[int], object]) -> float:
        return quantiles((self.time(partial(change, n)) for n in range(_FRAMES)), n=20)[-1]


def _measure(window: Window, path: Path, while_planning: bool) -> dict[str, float]:
    canvas, bench, watch = window.canvas, window.bench, _Stopwatch(window)
    document = bench.document

    def pan(frame: int) -> None:
        canvas.pan(QPoint(7, 0))

    def retype(part: Part, texts: Iterable[str]) -> float:
        return median(
            watch.time(partial(commit_text, document, Place(key, part), t)) for t in texts
        )

    found = {"Open": watch.time(lambda: window.commands.files.open_path(path))}
    document.edit("Move", lambda old: move(old, shifted(old, old.positions, Point(9, 9))))
    found["Arrange"] = watch.time(window.commands.editing.arrange.trigger)
    bench.checks.findings_task.pause()
    watch.keeps_planning = while_planning
    bench.planner.set_live(while_planning)
    key = document.project.actions[len(document.project.actions) // 2].key
    x, y = document.project.positions[key]
    found["Pan, zoomed to fit"] = watch.frames(pan)
    canvas.centerOn(x, y)
    found["Zoom, 2% to 100%"] = watch.frames(lambda n: canvas.zoom_to(0.02 * 50 ** (n / _FRAMES)))
    found["Pan, close up"] = watch.frames(pan)
    canvas.centerOn(x, y)
    bench.selection.select([key])
    found["Drag"] = watch.frames(
        lambda n: canvas.domino_scene.preview_positions({key: Point(x + n, y)})
    )
    facts, edits = list(document.domain.facts), range(_EDITS)
    found["Edit a cost"] = retype(Part.COST, (str(20 + n) for n in edits))
    found["Edit a requisite"] = retype(Part.REQUISITES, Random(0).sample(facts, _EDITS))
    fresh = (f"{name}-too" for name in Random(0).sample(facts, _EDITS))
    found["Type a new fact"] = retype(Part.EFFECTS, fresh)
    return found
