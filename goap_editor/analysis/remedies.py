"""Edits that make the planner itself avoid a forbidden plan."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from goap_editor.analysis.scenarios import Judgement, read_rule
from goap_editor.analysis.walkthrough import Walkthrough
from goap_editor.model.domain import Domain
from goap_editor.model.edits import add_requisite, set_disabled
from goap_editor.model.project import Project

_MOST_GUESSES = 3


class Remedy(NamedTuple):
    caption: str
    change: Callable[[Project], Project]


def remedies(domain: Domain, plan: Walkthrough, judgement: Judgement) -> list[Remedy]:
    """Where no ending was named, the plan's side effects are the likely cause of offence."""
    endings = [rule for line in judgement.banned_endings if (rule := read_rule(domain, line))]
    if not endings:
        side_effects = [outcome for outcome in plan.outcomes if not outcome.is_stepping_stone]
        endings = [outcome.as_requisite() for outcome in side_effects[:_MOST_GUESSES]]
    found = [
        Remedy(
            f'Add "{ending.opposite}" to the goal',
            partial(add_requisite, key=plan.goal.key, line=str(ending.opposite)),
        )
        for ending in endings
    ]
    keys = {step.name: step.key for step in plan.plan.steps}
    return found + [
        Remedy(f'Disable "{name}"', partial(set_disabled, keys={keys[name]}, disabled=True))
        for name in judgement.banned_actions
    ]
