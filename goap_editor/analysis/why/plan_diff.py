"""What came and went between one plan and the next."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from goap_editor.analysis.walkthrough import spell_steps
from goap_editor.compiler.domain import Domain
from goap_editor.language.fixed_point import spell_cost
from goap_editor.planning.search import Plan

_MOST_NAMED = 8


class Snapshot(NamedTuple):
    """A plan, or the lack of one, as it is kept across edits."""

    steps: Sequence[Hashable]
    names: Mapping[Hashable, str]
    cost: int | None


class Difference(NamedTuple):
    came: list[str]
    went: list[str]
    before: int | None
    after: int | None

    def __str__(self) -> str:
        """Empty if nothing differs."""
        costs = [
            "no plan" if c is None else f"cost {spell_cost(c)}" for c in (self.before, self.after)
        ]
        lists = {"came": self.came, "went": self.went}
        parts = [f"{_listed(names)} {word}" for word, names in lists.items() if names]
        parts += [] if costs[0] == costs[1] else [" → ".join(costs)]
        return "; ".join(parts) + "." * bool(parts)


def snapshot(domain: Domain, plan: Plan | None, *, by_name: bool = False) -> Snapshot:
    """Within one project an action stays itself when it is renamed. Between files, names count."""
    identities = {
        action.name: action.name if by_name else (action.key, *action.arguments.values())
        for action in domain.actions
    }
    names: dict[Hashable, str] = {identity: name for name, identity in identities.items()}
    steps = [identities[name] for name in plan.names] if plan else []
    return Snapshot(steps, names, plan.cost if plan else None)


def difference(before: Snapshot, after: Snapshot) -> Difference:
    names, old, new = {**before.names, **after.names}, Counter(before.steps), Counter(after.steps)
    came, went = ([names[step] for step in more.elements()] for more in (new - old, old - new))
    return Difference(came, went, before.cost, after.cost)


def steps_beyond(plan: Plan, other: Plan) -> str:
    """The steps of a plan that the other lacks, whatever their order: `Take clips, Fire ×3`"""
    return _listed(list((Counter(plan.names) - Counter(other.names)).elements()))


def _listed(names: Sequence[str]) -> str:
    return spell_steps(names, _MOST_NAMED, between=", ")
