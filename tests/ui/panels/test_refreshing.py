"""The Thoughts panel fills only the rows of changed facts, and must end up as if it filled all."""

from random import Random

import pytest
from PySide6.QtWidgets import QLabel

from goap_editor.ui.panels.thoughts.panel import ThoughtsPanel
from tests.support.random_edits import random_edit


def shown(row):
    labels = [label for label in row.findChildren(QLabel) if label.isVisibleTo(row)]
    return (
        [(label.text(), label.toolTip(), label.pixmap().toImage()) for label in labels],
        [row.control.property(name) for name in ("checked", "value", "maximum", "currentText")],
        row.control.isEnabled(),
    )


@pytest.mark.parametrize("seed", range(2))
def test_after_random_edits_it_shows_what_a_new_panel_shows(guard, seed):
    dice, document = Random(seed), guard.bench.document
    for _ in range(25):
        if dice.random() < 0.2:
            document.undo()
        else:
            document.edit("Edit", lambda old: random_edit(old, dice))
        kept, fresh = (
            [shown(row) for row in panel.thought_rows.values()]
            for panel in (guard.docks.thoughts, ThoughtsPanel(guard.bench))
        )
        assert kept == fresh
