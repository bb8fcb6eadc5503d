from dataclasses import replace

import pytest

from goap_editor import GoapError
from goap_editor.compiler.compile import compile_project
from goap_editor.edits.clipboard import extract, paste
from goap_editor.edits.dominoes import delete, move, new_project, type_at
from goap_editor.edits.facts import add_thought, with_ids
from goap_editor.edits.rename import rename_fact, rename_values
from goap_editor.model.project import Action, Part, Place, Point
from tests.support.projects import action, case, marked, mistakes, named, project, searched

SCENARIO = {
    "goal": "Goal",
    "thoughts": {"box": "open"},
    "expected": [["Take"]],
    "never_uses": ["Take"],
    "never_ends_with": ["box == open"],
}


@pytest.fixture
def boxes():
    return marked(
        project(
            action("Take", "ball==box; box == open", "box = shut; door = open"),
            action("Draft", "box == open ?", disabled=True),
            goal="box != open",
            facts=[{"name": "box", "values": ["open", "shut"]}],
            thoughts={"box": "open"},
            scenarios=[SCENARIO],
        )
    )


def test_renaming_a_fact_reaches_everywhere_but_a_value_of_that_name(boxes):
    renamed = rename_fact(boxes, "box", "crate")
    assert renamed.actions[0].requisites == ("ball==box", "crate == open")
    assert renamed.actions[1].requisites == ("crate == open ?",)
    assert renamed.goals[0].requisites == ("crate != open",)
    assert renamed.thoughts == renamed.scenarios[0].thoughts == {"crate": "open"}
    assert renamed.scenarios[0].never_ends_with == ("crate == open",)
    assert renamed.declarations[0].name == "crate"
    assert renamed.marks["crate"] == boxes.marks["box"]


def test_two_values_can_swap_names_and_other_facts_keep_theirs(boxes):
    renamed = rename_values(boxes, "box", {"open": "shut", "shut": "open"})
    assert renamed.actions[0].effects == ("box = open", "door = open")
    assert renamed.thoughts == renamed.scenarios[0].thoughts == {"box": "shut"}
    assert renamed.declarations[0].values == ("shut", "open")


def test_renaming_onto_another_fact_mends_a_typo():
    typo = project(action("Shoot", "amo >= 1"), thoughts={"amo": 1, "ammo": 6})
    assert rename_fact(typo, "amo", "ammo").thoughts == {"ammo": 6}


@pytest.mark.parametrize("name", ["", "two words", "not", "1st"])
def test_a_bad_new_name_is_refused(boxes, name):
    with pytest.raises(GoapError):
        rename_fact(boxes, "box", name)


def test_scenarios_follow_renamed_dominoes(boxes):
    for old, new in (("Take", "Grab"), ("Goal", "Win")):
        boxes = type_at(boxes, Place(named(boxes, old).key, Part.NAME), new)
    (scenario,) = boxes.scenarios
    assert (scenario.goal, scenario.expected, scenario.never_uses) == (
        "Win",
        (("Grab",),),
        ("Grab",),
    )


def test_a_taken_name_gets_a_number(boxes):
    renamed = type_at(boxes, Place(named(boxes, "Draft").key, Part.NAME), "Take")
    assert [each.name for each in renamed.actions] == ["Take", "Take 2"]


def test_marks_are_distinct_and_stay_as_facts_come():
    before = marked(case("ambush"))
    after = marked(replace(before, actions=(Action("First", ("aaa",)), *before.actions)))
    assert before.marks.items() < after.marks.items()
    assert len(set(after.marks.values())) == len(after.marks)


def test_marks_that_collide_in_a_merge_are_parted():
    assert marked(project(goal="a; b", marks={"a": 0, "b": 0})).marks == {"a": 0, "b": 1}


def test_a_copy_drops_its_id_and_brings_its_pins(boxes):
    boxes = move(with_ids(boxes), {each.key: Point(0, 0) for each in boxes.dominoes})
    clipping = extract(boxes, {named(boxes, "Take").key})
    here, *_ = paste(boxes, clipping, Point(5, 5))
    elsewhere, (key,), *_ = paste(new_project(), clipping, Point(5, 5))
    assert (here.actions[-1].name, here.actions[-1].id, mistakes(here)) == ("Take 2", "", [])
    assert elsewhere.declaration("box").values == ("open", "shut")
    assert elsewhere.positions[key] == (5, 5)


def test_a_new_negative_thought_brings_a_range_that_holds_it():
    domain = compile_project(add_thought(project(), "mood = -5"))
    assert (domain.start, domain.mistakes) == ((-5,), ())


def test_a_written_id_does_not_keep_an_unused_fact_alive():
    exported = with_ids(project(action("Act", "", "gold += 1"), goal="done"))
    later = delete(exported, {named(exported, "Act").key})
    assert list(compile_project(later).facts) == ["done"]


def test_renaming_reaches_into_formulas_and_tells_facts_from_values():
    shop = project(
        action("Buy", "gold == price or at == price", "gold -= price", cost="price / max(price,1)"),
        facts=[{"name": "dear", "computed": "price>9"}],
    )
    renamed = rename_fact(shop, "price", "fee")
    (buy,) = renamed.actions
    assert (buy.requisites, buy.effects) == (("gold == fee or at == price",), ("gold -= fee",))
    assert (buy.cost, renamed.declarations[0].formula) == ("fee / max(fee,1)", "fee>9")


@pytest.mark.parametrize("places", [["farm", "mill"], "at"])
def test_a_renamed_value_takes_a_template_its_facts_and_its_verdicts_along(places):
    trips = project(
        action("Go to {p}", "", "at = {p}", cost="way-{p}", **{"for": {"p": places}}),
        goal="at == farm; at != mill",
        thoughts={"way-farm": 3, "way-mill": 4},
        scenarios=[{"goal": "Goal", "expected": [["Go to farm"]]}],
    )
    renamed = rename_values(trips, "at", {"farm": "ranch"})
    assert renamed.thoughts == {"way-ranch": 3, "way-mill": 4}
    assert (
        renamed.scenarios[0].expected == (searched(renamed).plans[0].names,) == (("Go to ranch",),)
    )
    assert searched(rename_fact(trips, "at", "where")).plans[0].cost == 3000
    with pytest.raises(GoapError, match=r'spells "way-farm" as "way-\{p\}"'):
        rename_fact(trips, "way-farm", "road")


def test_a_fact_that_fills_a_blank_is_renamed_in_the_list():
    mover = project(action("Box {x}", "", "{x} = box", **{"for": {"x": ["ball", "key"]}}))
    assert rename_fact(mover, "ball", "orb").actions[0].blanks[0].values == ("orb", "key")
    assert rename_values(mover, "key", {"box": "chest"}).actions[0].effects == ("{x} = chest",)


def test_verdicts_follow_a_renamed_template():
    trips = project(
        action("Go {p}", **{"for": {"p": ["farm"]}}),
        scenarios=[{"goal": "Goal", "never_uses": ["Go farm"]}],
    )
    renamed = type_at(trips, Place(trips.actions[0].key, Part.NAME), "Walk to {p}")
    assert renamed.scenarios[0].never_uses == ("Walk to farm",)


def test_a_typed_thought_with_something_to_work_out_becomes_a_formula():
    sensing = add_thought(add_thought(project(), "distance = 4"), "near = distance < 10")
    assert (sensing.declaration("near").formula, compile_project(sensing).start) == (
        "distance < 10",
        (4, 1),
    )


def test_a_template_never_merges_two_facts_unasked():
    trips = project(
        action("Go {p}", "", "at = {p}", cost="d-{p}", **{"for": {"p": ["a", "b"]}}),
        thoughts={"d-a": 5, "d-z": 90},
    )
    with pytest.raises(GoapError, match='"d-a" to "d-z", which exists'):
        rename_values(trips, "at", {"a": "z"})
