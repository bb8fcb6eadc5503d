"""The editor's colours, icons and style sheet."""

from dataclasses import asdict, dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template

from PySide6.QtCore import QSettings, Qt, QTemporaryDir
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication, QWidget


@dataclass(frozen=True, slots=True)
class Colours:
    canvas: str = "#181b21"
    grid: str = "#30353f"
    panel: str = "#22262e"
    bar: str = "#2b303a"
    card: str = "#2d333e"
    raised: str = "#414858"
    raised_light: str = "#505869"
    text: str = "#e6e9ef"
    muted: str = "#9ba4b4"
    faint: str = "#6d7585"
    accent: str = "#f7b731"
    accent_light: str = "#ffd069"
    accent_ink: str = "#f7b731"
    """The accent, as text."""
    selection: str = "#6cb6ff"
    mistake: str = "#ff8f95"
    warning: str = "#f0c674"
    expected: str = "#2f8a50"
    forbidden: str = "#c8373f"
    unforeseen: str = "#bf3a92"
    ivory: str = "#fbf8ee"
    ivory_edge: str = "#c9c2ab"
    paper: str = "#f6e7a3"
    ink: str = "#20242c"
    red_ink: str = "#bd1f2d"
    brass: str = "#c79422"
    glow: str = "#5fe08d"
    link: str = "#6b7588"


DARK = Colours()
LIGHT = Colours(
    canvas="#dfe3ea",
    grid="#b9c0cc",
    panel="#f6f7f9",
    bar="#eceef2",
    card="#e8ebf0",
    raised="#d0d6e0",
    raised_light="#c0c7d4",
    text="#1c2028",
    muted="#525b6b",
    faint="#858d9b",
    accent="#d98a00",
    accent_light="#eda321",
    accent_ink="#8a5600",
    selection="#2b86e0",
    mistake="#b81f2d",
    warning="#855c00",
    ivory="#fffdf6",
    ivory_edge="#b5ad94",
    glow="#1a7f42",
    link="#7b8597",
)
THEME_SETTING = "theme"


def chosen_colours() -> Colours:
    """The designer's choice, or else the system's. Dark if neither says."""
    if QApplication.instance() is None:
        return DARK
    is_light = QApplication.styleHints().colorScheme() is Qt.ColorScheme.Light
    choice = str(QSettings().value(THEME_SETTING, ""))
    return {"light": LIGHT, "dark": DARK}.get(choice, LIGHT if is_light else DARK)


COLOURS = chosen_colours()
"""Fixed from the start of the program, since icons and pens are made from it once."""


def icon(name: str, colour: str = COLOURS.text) -> QIcon:
    """One of the Phosphor icons."""
    import qtawesome  # Imported after PySide6, it picks that binding and no other.

    return QIcon(qtawesome.icon(f"ph.{name}", color=colour, color_disabled=COLOURS.faint))


def faded(colour: str | QColor, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def set_role(widget: QWidget, role: str) -> None:
    """Chooses among the looks that the style sheet gives this kind of widget."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def apply_theme(app: QApplication) -> None:
    app.setStyle("Fusion")
    app.setPalette(_palette())
    pictures = {
        "caret_down": _icon_file("caret-down-bold", COLOURS.muted),
        "caret_up": _icon_file("caret-up-bold", COLOURS.muted),
        "check": _icon_file("check-bold", COLOURS.ink),
    }
    sheet = files("goap_editor.resources").joinpath("editor.qss").read_text("utf-8")
    app.setStyleSheet(Template(sheet).substitute(asdict(COLOURS) | pictures))


def _palette() -> QPalette:
    palette = QPalette(QColor(COLOURS.raised), QColor(COLOURS.panel))
    role = QPalette.ColorRole
    for each, colour in {
        role.Base: COLOURS.canvas,
        role.AlternateBase: COLOURS.panel,
        role.Highlight: COLOURS.accent,
        role.HighlightedText: COLOURS.ink,
        role.PlaceholderText: COLOURS.faint,
    }.items():
        palette.setColor(each, QColor(colour))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(each, QColor(COLOURS.text))
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(COLOURS.faint))
    return palette


@cache
def _scratch_folder() -> QTemporaryDir:
    return QTemporaryDir()


def _icon_file(name: str, colour: str) -> str:
    """A style sheet takes its pictures from files only."""
    path = Path(_scratch_folder().path(), f"{name}.png").as_posix()
    icon(name, colour).pixmap(48).save(path)
    return path
