from dataclasses import replace

from goap_editor.edits.clipboard import extract, paste
from goap_editor.edits.dominoes import move, new_project
from goap_editor.formats.loading import project_from_text
from goap_editor.formats.project.writer import write_project
from goap_editor.model.agent_kinds import focused, unfocused
from goap_editor.model.project import Point
from tests.support.projects import action, mistakes, named, project, sample


def pasted(source, name, target):
    """By way of text, as between two windows."""
    source = move(source, {each.key: Point(0, 0) for each in source.dominoes})
    clipping = project_from_text(write_project(extract(source, {named(source, name).key})))
    return paste(target, clipping, Point(0, 0))


def test_a_paste_brings_what_its_dominoes_use_through_formulas_too_and_says_so():
    result = pasted(sample("guard"), "Fire burst", new_project())
    assert result.project.thoughts == {
        "distance": 6,
        "wall-between": False,
        "clip-size": 6,
        "ammo": 0,
        "player-alive": True,
    }
    assert result.project.declaration("ammo").maximum == 12
    assert mistakes(result.project) == []
    assert result.summary.startswith('The paste brought Thoughts for "distance", ')
    assert 'pins for "distance", "ammo" and "clip-size"; formulas for' in result.summary


def test_the_targets_own_facts_stay_as_they_are_even_with_no_thought():
    source = project(
        action("Shoot", "ammo >= 1; armed; near", "hit"),
        thoughts={"ammo": 6, "armed": True, "gap": 3},
        facts=[{"name": "ammo", "max": 6}, {"name": "near", "computed": "gap < 5"}],
    )
    target = project(action("Arm", "near", "armed"), thoughts={"ammo": 20})
    result = pasted(source, "Shoot", target)
    assert (result.project.thoughts, result.project.declarations) == ({"ammo": 20}, ())
    assert result.summary == 'This project keeps its own "ammo", "armed" and "near".'


def test_within_one_project_there_is_nothing_to_bring_or_say():
    guard = sample("guard")
    result = pasted(guard, "Fire burst", guard)
    assert result.project.thoughts == guard.thoughts
    assert (result.project.declarations, result.summary) == (guard.declarations, "")


def test_a_goal_brings_what_its_priority_and_resets_use():
    source = project(goal="fed", thoughts={"hunger": 4, "meals": 2, "other": 1})
    goal = replace(source.goals[0], priority="hunger * 2", resets=("meals -= 1",))
    result = pasted(replace(source, goals=(goal,)), "Goal", new_project())
    assert result.project.thoughts == {"hunger": 4, "meals": 2}


def test_brought_thoughts_are_for_every_kind():
    result = pasted(sample("ambush"), "Load", focused(sample("hospital"), "Nurse")).project
    assert (result.kind, unfocused(result).thoughts["has-gun"]) == ("Nurse", True)
