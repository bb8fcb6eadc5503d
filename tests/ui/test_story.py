import json

import goap_editor
from goap_editor.model.project import Part


def test_a_designer_builds_the_ambush_finds_the_bomb_plan_fixes_it_and_exports(editor, tmp_path):
    editor.double_click(editor.on_canvas(120, 60))
    editor.type(
        "Scout\t\thas-gun\tsees-enemy\t"
        "Approach\t\tsees-enemy\tnear-enemy\t"
        "Load\t\thas-gun\tloaded\t"
        "Aim\t\tsees-enemy\nloaded\taimed\t"
        "Shoot\t\taimed\tnot enemy-alive\t"
        "Flee\t\tsees-enemy\tnot near-enemy\t"
        "Detonate bomb\n\nhas-bomb\nnear-enemy\n\nnot enemy-alive\nnot alive\n\n"
    )
    editor.click_button("Arrange")
    editor.double_click(editor.at("Goal"))
    editor.type("Win the fight\n")
    editor.press("Escape")
    editor.click_button("Fit")
    editor.drag(editor.at("Shoot", Part.EFFECTS), editor.at("Win the fight", Part.REQUISITES))
    for fact in ("has-gun", "has-bomb", "alive", "enemy-alive"):
        editor.click_button(fact)

    editor.plan()
    assert editor.numbers() == {"Scout": "1", "Approach": "2", "Detonate bomb": "3"}
    assert editor.verdicts() == ["no verdict", "no verdict"]
    assert "Also changes: not alive" in editor.text_of(editor.docks.plans)

    editor.click_button("Forbid…")
    editor.choose('Any plan that ends with "not alive"')
    assert editor.verdicts() == ["forbidden", "no verdict"]
    assert "The planner is unchanged" in editor.text_of(editor.docks.plans)

    editor.click_button('Add "alive" to the goal')
    assert editor.numbers() == {"Scout": "1", "Load": "2", "Aim": "3", "Shoot": "4"}
    editor.click_button("Expect")
    assert editor.verdicts() == ["expected"]
    assert "There are no other plans." in editor.text_of(editor.docks.plans)

    with editor.answering(tmp_path / "game.json"):
        editor.click_button("Export for Game")
    with editor.answering(tmp_path / "ambush"):
        editor.press("Ctrl+S")
    assert goap_editor.plan(goap_editor.load(tmp_path / "game.json")).steps == [
        "Scout",
        "Load",
        "Aim",
        "Shoot",
    ]
    saved = json.loads((tmp_path / "ambush.goap.json").read_text())
    assert [action["id"] for action in saved["actions"]] == editor.action_names()
    assert not editor.window.isWindowModified()
