"""What the document tells its subscribers of each edit, undo and load."""

import subprocess
import sys
from dataclasses import replace

import pytest

from goap_editor.edits.dominoes import add_domino, delete, move, type_at, write_note
from goap_editor.edits.facts import set_formula, set_thought
from goap_editor.model.project import Action, Note, Part, Place, Point, Scenario, Topic
from goap_editor.ui.state.change import Change
from goap_editor.ui.state.document import Document
from tests.support.projects import ROOT, action, named, project, sample


@pytest.fixture
def document(app):
    actions = action("Load", "ammo >= 1", "loaded"), action("Shoot", "loaded", "hit")
    start = project(*actions, goal="hit", thoughts={"ammo": 1})
    document = Document()
    document.open(move(start, {domino.key: Point(0, 0) for domino in start.dominoes}), None)
    return document


def change_from(document, do):
    heard = []
    document.changed.connect(heard.append)
    do()
    (change,) = heard
    return change


def edited(document, edit):
    return change_from(document, lambda: document.edit("Edit", edit))


def key_of(document, name):
    return named(document.project, name).key


def typed(document, name, part, text):
    return edited(document, lambda old: type_at(old, Place(key_of(document, name), part), text))


def test_a_move_is_layout_only(document):
    key = key_of(document, "Load")
    assert edited(document, lambda old: move(old, {key: Point(5, 5)})) == Change(moved={key})


def test_so_are_a_note_and_hiding(document):
    assert edited(document, lambda old: write_note(old, Note("Hello"), Point(0, 0))) == Change()
    keys = frozenset([key_of(document, "Load")])
    assert change_from(document, lambda: document.hide_irrelevant(keys)) == Change()


def test_a_cost_changes_one_domino_and_no_fact(document):
    change = typed(document, "Shoot", Part.COST, "3")
    assert change.dominoes == change.edited == {key_of(document, "Shoot")}
    assert not (change.facts or change.moved or change.is_layout_only)
    assert (change.affects_domain, change.affects_checks, change.affects_simulation) == (True,) * 3


def test_undo_reports_the_opposite_and_other_facts_stay_out_of_it(document):
    new = Action("Aim", (), ("aimed",))
    change = edited(document, lambda old: add_domino(old, new, Point(9, 9)))
    assert change.dominoes == change.added == {new.key}
    assert change.facts == change.marks == {"aimed"}
    assert change_from(document, document.undo) == replace(change, added=set(), removed={new.key})


def test_a_fact_goes_with_its_last_domino(document):
    keys = {key_of(document, "Load"), key_of(document, "Shoot")}
    change = edited(document, lambda old: delete(old, keys))
    assert (change.removed, change.marks) == (keys, {"loaded"})


def test_a_thought_changes_its_fact_and_those_computed_from_it(document):
    document.edit("Edit", lambda old: set_formula(old, "empty", "ammo == 0"))
    change = edited(document, lambda old: set_thought(old, "ammo", 0))
    assert (change.facts, change.marks, change.dominoes) == ({"ammo", "empty"}, set(), set())


def test_a_thought_of_true_differs_from_one_of_1(document):
    change = edited(document, lambda old: replace(old, thoughts={"ammo": True}))
    assert change.affects_checks
    assert "ammo" in change.facts


def test_a_dismissal_outdates_nothing(document):
    change = edited(document, lambda old: replace(old, dismissed=(Topic("typo"),)))
    assert change == Change(is_layout_only=False)


def test_a_scenario_outdates_only_the_checks_even_if_just_its_key_is_new(document):
    for _ in range(2):
        tested = replace(document.project, scenarios=(Scenario("Goal"),))
        change = change_from(document, lambda tested=tested: document.open(tested, None))
        assert change == Change(is_layout_only=False, affects_checks=True)


def test_a_load_replaces_every_domino(document):
    old, hotel = document.project, sample("hotel")
    change = change_from(document, lambda: document.open(hotel, None))
    assert change.removed == {domino.key for domino in old.dominoes}
    assert change.added == {domino.key for domino in hotel.dominoes}
    assert change.facts == {*old.marks, *document.domain.facts}


def test_another_kind_in_focus_outdates_the_plans_but_not_the_simulation(document):
    document.open(sample("hospital"), None)
    change = change_from(document, lambda: document.focus_on(document.project.agents[1].name))
    assert (change.affects_domain, change.affects_simulation) == (True, False)


def test_caches_hear_first_and_widgets_last(document):
    heard = []
    for name in ("changed", "domain_changed", "invalidated"):
        getattr(document, name).connect(lambda *_, name=name: heard.append(name))
    typed(document, "Shoot", Part.COST, "3")
    assert heard == ["invalidated", "domain_changed", "changed"]


def test_the_document_imports_no_drawing_code():
    script = "import sys, goap_editor.ui.state.document; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    of_the_window = {name.split(".")[2] for name in loaded if name.startswith("goap_editor.ui.")}
    assert of_the_window == {"state"}
