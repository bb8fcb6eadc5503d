"""The editor's colours, in the dark and in the light."""

from dataclasses import dataclass, replace

from PySide6.QtGui import QColor


@dataclass(slots=True)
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
    done: str = "#ffe29a"
    """A step that has been taken."""
    dimmed: str = "#3b414d"
    dimmed_edge: str = "#2a2f38"
    dimmed_ink: str = "#ccd2dd"
    foreign: str = "#26334d"
    """A domino of another kind of agent."""
    foreign_ink: str = "#b4c6ec"
    goal: str = "#17705c"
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
    dimmed="#eceef2",
    dimmed_edge="#c3c9d4",
    dimmed_ink="#4d5666",
    foreign="#c9d6f0",
    foreign_ink="#33476f",
    ivory_edge="#b5ad94",
    glow="#1a7f42",
    link="#7b8597",
)
COLOURS = replace(DARK)
"""Those in use. They change with the theme, so read them when painting."""


def faded(colour: str | QColor, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result
