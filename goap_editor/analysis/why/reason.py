"""One sentence of an explanation."""

from typing import NamedTuple

from goap_editor.analysis.remedy import Remedy
from goap_editor.model.project import Place


class Reason(NamedTuple):
    text: str
    place: Place | None = None
    """What it is about."""
    remedy: Remedy | None = None
    is_cause: bool = False
    """It is where a line of reasoning ends, and can stand alone."""
