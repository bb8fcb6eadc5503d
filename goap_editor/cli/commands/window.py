"""`goap-editor [FILE]`"""

import os
import sys
from argparse import Namespace

from goap_editor.errors import GoapError

_SCREEN_SETTINGS = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def run(options: Namespace) -> int:
    if sys.platform == "linux" and not any(map(os.environ.get, _SCREEN_SETTINGS)):
        # Qt would abort, with advice to reinstall.
        raise GoapError("There is no screen to open the window on. See --help for the commands.")
    try:
        from goap_editor.ui.app import run_editor
    except ImportError as error:
        raise GoapError(
            f'Qt cannot start: {error}. "python run.py" installs what it needs.'
        ) from None
    return run_editor(options.file)
