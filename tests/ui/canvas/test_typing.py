import pytest

from goap_editor.model.project import Part


def test_a_whole_domain_is_typed_without_the_mouse(editor):
    editor.press("A")
    editor.type("Walk\t2.5\t\tat = farm\t")
    editor.press("Escape", "G")
    editor.type("Arrive\nat == farm\n\n")
    editor.press("Ctrl+T")
    editor.type("at = home\n")
    assert [(a.name, a.cost, a.effects) for a in editor.project.actions] == [
        ("Walk", "2.5", ("at = farm",))
    ]
    assert editor.domino("Arrive").requisites == ("at == farm",)
    assert editor.project.thoughts == {"at": "home"}


def test_tabbing_past_the_end_leaves_no_trace_unless_something_is_typed(editor):
    editor.press("A")
    editor.type("Walk\t\t\tthere\t")
    assert editor.action_names() == ["Walk", "Action"]
    editor.press("Escape")
    assert editor.action_names() == ["Walk"]
    assert not editor.button("Redo").isEnabled()
    editor.press("Ctrl+Z")
    assert editor.domino("Walk").effects == ()


@pytest.mark.parametrize(("caption", "kind"), [("Action", "actions"), ("Goal", "goals")])
def test_a_domino_is_dragged_from_the_toolbar(editor, caption, kind):
    target = editor.on_canvas(200, 200)
    editor.drag(editor.middle_of(editor.button(caption)), target)
    editor.type("Dropped\n")
    assert getattr(editor.project, kind)[-1].name == "Dropped"
    assert len(editor.project.dominoes) == 2
    assert (editor.at("Dropped") - target).manhattanLength() < 30


def test_a_domino_is_dropped_from_the_context_menu(editor):
    editor.right_click(editor.on_canvas(200, 200))
    editor.choose("Add Action")
    editor.type("Dropped\n")
    assert editor.action_names() == ["Dropped"]


def test_escape_cancels_the_typing(ambush):
    before = ambush.project
    ambush.double_click(ambush.at("Aim", Part.REQUISITES, 1))
    ambush.type("sees")
    ambush.press("Escape")
    assert ambush.project is before
    assert ambush.item("Aim").face.lines[1].text == "loaded"


def test_plan_takes_in_the_typing(ambush):
    ambush.double_click(ambush.at("Approach", Part.COST))
    ambush.type("9")
    ambush.press("F5")
    assert "Shoot" in ambush.numbers()


def test_save_takes_in_the_typing_on_the_canvas_and_in_the_panels(soldier, tmp_path):
    path = tmp_path / "saved.goap.json"
    soldier.double_click(soldier.at("Rest"))
    soldier.type("Sleep")
    with soldier.answering(path):
        soldier.press("Ctrl+S")
    assert '"Sleep"' in path.read_text()
    soldier.fill("cost", "77")
    soldier.press("Ctrl+S")
    assert '"cost": 77' in path.read_text()
    soldier.click(soldier.middle_of(soldier.docks.thoughts.thought_rows["ammo"].control))
    soldier.press("Ctrl+A", "2", "Ctrl+S")
    assert '"ammo": 2' in path.read_text()


def test_facts_and_values_are_completed_but_never_forced(soldier):
    soldier.double_click(soldier.at("Go to cover", Part.REQUISITES))
    soldier.type("has-kn")
    soldier.press("Down", "Return", "Return")
    soldier.type("at != me")
    soldier.press("Down", "Return", "Return")
    soldier.type("has\t")
    assert soldier.domino("Go to cover").requisites == ("has-knife", "at != medbay", "has")


def test_shift_tab_goes_back_and_an_emptied_line_goes(ambush):
    ambush.double_click(ambush.at("Aim", Part.EFFECTS))
    ambush.press("Shift+Tab", "Backspace", "Tab")
    assert ambush.domino("Aim").requisites == ("sees-enemy",)
    assert ambush.canvas.domino_editor.field.text() == "aimed"


def test_the_plus_button_starts_a_line(ambush):
    ambush.click_domino("Load")
    item = ambush.item("Load")
    ambush.click(ambush.from_scene(item.pos() + item.geometry.adder(Part.EFFECTS).center()))
    ambush.type("noisy\n")
    assert ambush.domino("Load").effects == ("loaded", "noisy")


def test_a_mistake_is_kept_marked_and_said_in_place_of_a_plan(ambush):
    ambush.double_click(ambush.at("Aim", Part.EFFECTS))
    ambush.type("aimed +=")
    ambush.plan()
    assert ambush.item("Aim").face.lines[-1].is_mistaken
    assert 'Action "Aim", effect "aimed +="' in ambush.text_of(ambush.docks.plans)
    assert ambush.numbers() == {}


def test_the_inspector_edits_every_part_with_tab(ambush):
    ambush.click_domino("Load")
    ambush.fill("name", "Reload\t3\t\tcalm\t\t\t\t\treload\tanimation = click = clack\n")
    action = ambush.domino("Reload")
    assert (action.cost, action.requisites, action.effects) == (
        "3",
        ("has-gun", "calm"),
        ("loaded",),
    )
    assert (action.id, action.data) == ("reload", {"animation": "click = clack"})


def test_typing_in_the_inspector_stays_with_its_domino(ambush):
    ambush.click_domino("Load")
    ambush.fill("cost", "7")
    ambush.click_domino("Aim")
    assert (ambush.domino("Load").cost, ambush.domino("Aim").cost) == ("7", "1")


def test_one_click_on_plan_is_enough_while_suggestions_show(ambush):
    ambush.double_click(ambush.at("Flee", Part.REQUISITES))
    ambush.type("a")
    assert ambush.canvas.domino_editor.field.suggestions.isVisible()
    ambush.click(ambush.middle_of(ambush.button("Plan")))
    assert (ambush.domino("Flee").requisites, len(ambush.numbers())) == (("a",), 3)


def test_a_suggestion_is_taken_with_a_click_or_with_down_pressed_twice(ambush):
    ambush.double_click(ambush.at("Flee", Part.REQUISITES))
    ambush.type("has-g")
    ambush.click(ambush.middle_of(ambush.canvas.domino_editor.field.suggestions))
    ambush.type("\nhas-b")
    ambush.press("Down", "Down", "Tab")
    assert ambush.domino("Flee").requisites == ("has-gun", "has-bomb")


def test_undo_on_a_domino_that_tab_started_removes_only_that(editor):
    editor.press("A")
    editor.type("Walk\t\t\tthere\t")
    editor.press("Ctrl+Z")
    assert [(a.name, a.effects) for a in editor.project.actions] == [("Walk", ("there",))]


def test_after_a_line_is_emptied_in_the_inspector_tab_is_on_the_next(ambush):
    ambush.click_domino("Aim")
    ambush.fill("requisites", "\tready\t")
    assert ambush.domino("Aim").requisites == ("ready",)
