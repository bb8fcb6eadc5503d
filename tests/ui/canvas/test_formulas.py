from PySide6.QtCore import QPoint

from goap_editor.model.project import Part


def row(editor, fact):
    return editor.docks.thoughts.thought_rows[fact]


def test_a_domino_shows_its_formulas_and_what_they_come_to(guard):
    face = guard.item("Fire burst").face
    assert (face.notes[0].text, face.cost.text) == ("1 + distance / 4", "2.5")
    assert face.lines[2].text == "ammo >= clip-size / 2 → 3"
    assert guard.item("Reload").face.cost.text == "1 or 4"


def test_links_come_from_every_giver_through_formulas_and_or(guard):
    assert guard.links() >= {
        ("Light torch", "Fire burst"),
        ("Switch on lights", "Fire burst"),
        ("Run to {cover}", "Stop the player"),
    }
    guard.plan()
    assert ("Light torch", "Fire burst") not in guard.lit_links()
    guard.click_button("This plan")
    assert guard.this_plan.steps.dominoes[2].face.name.text == "Run to pillar"


def test_dragging_a_thought_replans_on_the_way_and_is_one_step_to_undo(guard):
    guard.plan()
    guard.click(guard.middle_of(row(guard, "distance")))
    slider = row(guard, "distance").slider
    handle = slider.mapTo(guard.window, QPoint(6 + (slider.width() - 12) // 5, 7))
    guard.drag(handle, handle + QPoint(90, 0), let_go=False)
    assert "Lob grenade" in guard.numbers()
    assert not row(guard, "can-see-player").control.isChecked()
    guard.click(handle + QPoint(90, 0))
    guard.press("Ctrl+Z")
    assert guard.project.thoughts["distance"] == 6


def test_a_computed_thought_is_shown_overridden_and_restored(guard):
    assert "distance < 10 and not wall-between" in guard.text_of(row(guard, "can-see-player"))
    assert not row(guard, "sees").control.isEnabled()
    guard.click_button("can-see-player")
    assert guard.project.thoughts["can-see-player"] is False
    guard.click_button("Overridden. Use formula")
    assert row(guard, "can-see-player").control.isChecked()


def test_a_formula_is_typed_as_a_thought_and_edited_in_the_inspector(editor):
    editor.press("Ctrl+T")
    editor.type("near = distance < 10\n")
    assert row(editor, "near").control.isChecked()
    editor.click_button("More for near")
    editor.choose("Edit Formula")
    editor.fill("formula", "distance > 10\n")
    assert not row(editor, "near").control.isChecked()


def test_a_template_is_typed_on_the_canvas_and_listed_in_the_inspector(editor):
    editor.press("A")
    editor.type("Go to {place}\t2\tfarm, mill\tat != {place}\tat = {place}\n\n")
    assert editor.item("Go to {place}").face.is_stack
    assert "Go to farm  ·  2\nGo to mill  ·  2" in editor.text_of(editor.docks.inspector)
    editor.click_button("Arrange")
    editor.drag(editor.at("Go to {place}", Part.EFFECTS), editor.at("Goal", Part.REQUISITES))
    editor.choose("at == mill")
    editor.plan()
    assert editor.bench.planner.plans[0].plan.names == ("Go to mill",)


def test_a_mistake_is_underlined_while_it_is_typed_and_afterwards(guard, qtbot):
    guard.double_click(guard.at("Flee"))
    guard.type("\t1 + mxa(1, 2)")
    qtbot.waitUntil(lambda: guard.canvas.domino_editor.field.fault == (4, 7))
    assert 'Did you mean "max"?' in guard.text_of(guard.canvas)
    guard.press("Tab", "Escape")
    assert guard.item("Flee").face.notes[0].fault == (4, 7)
    assert 'Did you mean "max"?' in guard.text_of(guard.docks.inspector)
    assert not guard.window.grab().isNull()
