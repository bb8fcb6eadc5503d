"""Reports an unexpected exception, and lets the work go on."""

import sys
import traceback
from collections.abc import Callable
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from goap_editor.ui.widgets import dialogs
from goap_editor.version import describe_version


def report_errors(keep_work: Callable[[], object]) -> None:
    """Each place is reported once, or an error in painting would never stop asking."""
    told: set[object] = set()

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        sys.__excepthook__(kind, error, trace)
        place = kind, *((each.filename, each.lineno) for each in traceback.extract_tb(trace)[-1:])
        if place not in told:
            told.add(place)
            details = f"{describe_version()}\n{''.join(traceback.format_exception(error))}"
            # Not from here, which may be the middle of an edit or of painting.
            QTimer.singleShot(0, keep_work)
            QTimer.singleShot(
                0, lambda: dialogs.show_unexpected_error(QApplication.activeWindow(), details)
            )

    sys.excepthook = report
