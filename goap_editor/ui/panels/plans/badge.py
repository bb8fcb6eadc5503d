"""The badge that says how a plan stands with the designer, and the words on what is new in it."""

from PySide6.QtCore import Qt

from goap_editor.analysis.scenarios.novelty import Novelty, Standing
from goap_editor.ui.widgets.text import Text, unbroken

_MEANINGS = {
    Standing.EXPECTED: "You meant this plan to be possible.",
    Standing.FORBIDDEN: "You do not want this plan.",
    Standing.UNFORESEEN: "It is neither a plan that you expected, nor a part of one.",
    Standing.NO_SURPRISE: "It is a part of a plan that you expected.",
    Standing.NO_VERDICT: "Expect the plans that you meant, and any others will stand out.",
}


class Badge(Text):
    def __init__(self) -> None:
        super().__init__(role=Standing.NO_VERDICT, wraps=False)
        self.setIndent(0)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)

    def show_standing(self, standing: Standing | None) -> None:
        self.show_text(standing or "", standing and str(standing))
        self.setToolTip(_MEANINGS[standing] if standing else "")


def spell_news(novelty: Novelty) -> str:
    """Empty unless the plan is unforeseen."""
    return unbroken(f"New: {novelty}") if str(novelty) else ""
