from PySide6.QtWidgets import QApplication

from goap_editor.model.project import Declaration


def open_dialog(editor, fact, caption):
    editor.click_button(f"More for {fact}")
    editor.choose(caption)
    dialog = QApplication.activeModalWidget()
    dialog.activateWindow()
    editor.settle()
    return dialog


def test_each_kind_of_fact_has_its_control(soldier):
    rows = soldier.docks.thoughts.thought_rows
    soldier.click_button("hurt")
    rows["at"].control.setFocus()
    soldier.press("Down")
    rows["ammo"].control.setFocus()
    soldier.press("Up", "Up", "Up", "Up")
    assert soldier.project.thoughts.items() >= {"hurt": False, "at": "armoury", "ammo": 3}.items()
    soldier.click_button("Undo")
    assert rows["ammo"].control.value() == 0


def test_a_thought_that_does_not_fit_is_explained_and_stays_to_be_mended(soldier):
    soldier.click_button("Add Thought")
    soldier.type("ammo = 12\n")
    assert "outside the range" in soldier.text_of(soldier.docks.thoughts)
    soldier.press("Backspace", "Return")
    assert soldier.project.thoughts["ammo"] == 1


def test_renaming_a_fact_renames_it_everywhere(ambush):
    dialog = open_dialog(ambush, "sees-enemy", "Rename…")
    ambush.type("two words\n")
    assert "may hold only" in ambush.text_of(dialog)
    ambush.press("Ctrl+A")
    ambush.type("spotted\n")
    assert ambush.domino("Scout").effects == ambush.domino("Flee").requisites == ("spotted",)
    assert list(ambush.docks.thoughts.thought_rows)[1] == "spotted"


def test_values_are_renamed_and_pinned(soldier):
    open_dialog(soldier, "at", "Rename or Pin Values…")
    soldier.press("Ctrl+A")
    soldier.type("gate\t\tditch\t\troof\n")
    assert soldier.project.declaration("at").values == (
        "gate",
        "armoury",
        "ditch",
        "medbay",
        "roof",
    )
    assert (soldier.project.thoughts["at"], soldier.domino("Rest").requisites) == (
        "gate",
        ("at == ditch",),
    )


def test_a_range_is_pinned(soldier):
    open_dialog(soldier, "ammo", "Pin Range…")
    soldier.type("30\n")
    assert soldier.docks.thoughts.thought_rows["ammo"].control.maximum() == 30


def test_the_inspector_edits_a_facts_id_and_sensed(ambush):
    ambush.click(ambush.middle_of(ambush.docks.thoughts.thought_rows["alive"]))
    ambush.fill("id", "ALIVE\n")
    ambush.click_button("Sensed")
    assert ambush.project.declarations == (Declaration("alive", id="ALIVE", sensed=True),)


def test_a_thought_that_nothing_uses_can_be_removed(editor):
    editor.click_button("Add Thought")
    editor.type("spare\n")
    editor.click_button("More for spare")
    editor.choose("Remove")
    assert editor.docks.thoughts.thought_rows == {}
