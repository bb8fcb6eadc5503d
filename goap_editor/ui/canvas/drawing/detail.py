"""Level of detail: how much of a domino is drawn at which zoom."""

from enum import Enum, auto

from goap_editor.ui.dominoes.compact_geometry import READABLE_PIXELS
from goap_editor.ui.dominoes.text_metrics import Style

LEAST_FULL_ZOOM = READABLE_PIXELS / Style.NAME.value[0]
_LEAST_COMPACT_ZOOM = 0.15
_LEAST_COMPACT_ZOOM_IN_A_CROWD = 0.34


class Detail(Enum):
    FULL = auto()
    COMPACT = auto()
    """The name, the bar and the marks."""
    DISTANT = auto()
    """A rounded, divided piece."""


def detail_at(zoom: float, *, is_crowded: bool) -> Detail:
    if zoom >= LEAST_FULL_ZOOM:
        return Detail.FULL
    least = _LEAST_COMPACT_ZOOM_IN_A_CROWD if is_crowded else _LEAST_COMPACT_ZOOM
    return Detail.COMPACT if zoom >= least else Detail.DISTANT
