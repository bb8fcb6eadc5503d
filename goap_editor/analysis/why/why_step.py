"""Why a step is in a plan: what would go wrong without it."""

from typing import NamedTuple

from goap_editor.analysis.walkthrough import Walkthrough
from goap_editor.analysis.why.reason import Reason
from goap_editor.compiler.domain import CompiledGoal, Domain, GroundAction
from goap_editor.language.fixed_point import spell_cost
from goap_editor.model.project import Part, Place
from goap_editor.work import Work

_MOST_USES = 3


class Use(NamedTuple):
    """A later requisite that would fail, or a later step that would cost more."""

    number: int
    """Of the later step, from 1. The goal comes after the last."""
    domino: GroundAction | CompiledGoal
    place: Place
    saving: int = 0


def uses_of_step(domain: Domain, plan: Walkthrough, number: int) -> Work[list[Use]]:
    """Leaves the step out, and plays on for as long as that makes a difference."""
    actions = {action.name: action for action in domain.actions}
    steps, beliefs = plan.plan.steps, plan.beliefs[number - 1]
    uses: dict[Place, Use] = {}
    for later in range(number + 1, len(steps) + 2):
        if beliefs == plan.beliefs[later - 1] or len(uses) >= _MOST_USES:
            break
        domino = actions[steps[later - 1].name] if later <= len(steps) else plan.goal
        for place, line in domino.conditions.items():
            if not line.holds(beliefs):
                uses.setdefault(place, Use(later, domino, place))
        if isinstance(domino, GroundAction):
            step, instead = steps[later - 1], domino.case_for(beliefs)
            if instead and instead.cost > step.cost:
                place = Place(step.key, Part.COST)
                uses.setdefault(place, Use(later, domino, place, instead.cost - step.cost))
            beliefs = domain.after(step, beliefs)
        yield
    return list(uses.values())


def explain_step(domain: Domain, plan: Walkthrough, number: int) -> Work[Reason]:
    step = plan.plan.steps[number - 1]
    uses = yield from uses_of_step(domain, plan, number)
    ends = " and ".join(map(_spelled, uses)) or "serves nothing later in this plan"
    place = uses[0].place if uses else Place(step.key, Part.NAME)
    return Reason(f'Step {number}, "{step.name}", {ends}.', place)


def _spelled(use: Use) -> str:
    if isinstance(use.domino, CompiledGoal):
        who = "the goal"
    else:
        who = f'"{use.domino.name}" (step {use.number})'
    if use.saving:
        return f"makes {who} cheaper by {spell_cost(use.saving)}"
    return f'serves "{use.domino.conditions[use.place].text}" for {who}'
