"""The files that were opened or saved last, kept between runs."""

from pathlib import Path

from PySide6.QtCore import QSettings

_KEY = "recent-files"
_MOST = 8


def recent_files() -> list[Path]:
    stored = QSettings().value(_KEY, [], list)
    return [Path(each) for each in stored] if isinstance(stored, list) else []


def remember_file(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    QSettings().setValue(_KEY, [str(each) for each in paths][:_MOST])


def forget_file(path: Path) -> None:
    QSettings().setValue(_KEY, [str(each) for each in recent_files() if each != path.absolute()])
