"""The colours of a domino, which tell at any distance what part it plays."""

from typing import NamedTuple

from goap_editor.ui.dominoes.face import Face, Look, Progress
from goap_editor.ui.theme.colours import COLOURS


class Inks(NamedTuple):
    tile: str
    edge: str
    text: str
    mistake: str
    is_lit: bool = True
    """Otherwise its marks are pale, and its text is as easy to read as ever."""


def inks_for(face: Face, look: Look) -> Inks:
    if face.is_disabled:
        return Inks(COLOURS.canvas, COLOURS.faint, COLOURS.muted, COLOURS.mistake, False)
    if look.dimmed and look.kinds:
        return Inks(
            COLOURS.foreign, COLOURS.dimmed_edge, COLOURS.foreign_ink, COLOURS.mistake, False
        )
    if look.dimmed:
        return Inks(COLOURS.dimmed, COLOURS.dimmed_edge, COLOURS.dimmed_ink, COLOURS.mistake, False)
    tile = COLOURS.done if look.progress is Progress.DONE else COLOURS.ivory
    return Inks(tile, COLOURS.ivory_edge, COLOURS.ink, COLOURS.red_ink)


def distant_colour(face: Face, look: Look) -> str:
    """From where no outline could be seen, the whole tile takes its colour."""
    if look.selected:
        return COLOURS.selection
    if look.missing or any(text.is_mistaken for text in (face.name, *face.notes, *face.lines)):
        return COLOURS.forbidden
    if look.novel:
        return COLOURS.unforeseen
    if face.is_goal:
        return COLOURS.glow
    if look.in_plan and look.progress in (None, Progress.PRESENT):
        return COLOURS.accent
    return inks_for(face, look).tile
