import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QLabel

from goap_editor.ui.panels.thoughts.formula_note import FormulaNote
from goap_editor.ui.widgets.text import Text
from tests.support.projects import project_json


def on_screen(label):
    """What Qt makes of it, which `Text.text` does not tell."""
    text = QLabel.text(label)
    if label.textFormat() != Qt.TextFormat.PlainText:
        text = QTextDocumentFragment.fromHtml(text).toPlainText()
    return text.replace("\u200b", "")


@pytest.mark.parametrize(
    "formula",
    ["distance<sight_range", "distance<sight_range and  and <b>x</b>", "distance&amp;sight_range"],
    ids=["right", "tags", "entity"],
)
def test_a_formula_is_shown_as_typed_with_or_without_a_mistake(editor, formula):
    facts, thoughts = [{"name": "near", "computed": formula}], {"distance": 3, "sight_range": 9}
    editor.open(project_json(facts=facts, thoughts=thoughts))
    (note,) = (each for each in editor.window.findChildren(FormulaNote) if each.isVisible())
    assert on_screen(note.findChild(Text)) == f"= {formula}"


@pytest.mark.parametrize("sign", ["e\u0301", "👩\u200d🔬", "कि"])
def test_a_long_word_is_not_broken_within_a_letter(app, sign):
    assert QLabel.text(Text(sign * 20)).count(sign) == 20
