"""A check that builds on the one before must give what a check from nothing gives."""

from random import Random

import pytest

from goap_editor.model import reading
from goap_editor.model.checking import check
from goap_editor.model.edits import type_at
from goap_editor.model.project import Part, Place
from tests.support.projects import action, from_json, project, sample
from tests.support.random_domains import random_domain
from tests.support.random_edits import random_edit
from tests.support.random_formulas import random_rich_domain


def from_nothing(made):
    kept = reading._last_read.copy()
    reading._last_read.clear()
    domain = check(made)
    reading._last_read[:] = kept
    return domain


def start_for(seed):
    if seed % 3:
        return from_json((random_domain, random_rich_domain)[seed % 3 - 1](seed))
    return sample(("ambush", "guard", "locked-box", "hospital", "soldier")[seed % 5])


@pytest.mark.parametrize("seed", [*range(24), 47, 227, 330, 350, 786])
def test_after_any_edits_and_undos_the_domain_is_that_of_a_fresh_check(seed):
    dice, history = Random(seed), [start_for(seed)]
    for _ in range(30):
        undoes = dice.random() < 0.3
        history.append(dice.choice(history) if undoes else random_edit(history[-1], dice))
        assert repr(check(history[-1])) == repr(from_nothing(history[-1]))


def test_an_edit_leaves_the_other_actions_alone():
    made = project(action("Load", "", "loaded"), action("Aim", "loaded", "aimed"), goal="aimed")
    before = check(made)
    after = check(type_at(made, Place(made.actions[0].key, Part.COST), "5"))
    assert after.actions[0].steps[0].cost == 5000
    assert after.actions[1] is before.actions[1]
