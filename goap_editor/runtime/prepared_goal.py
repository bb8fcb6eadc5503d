"""One goal, prepared once, for agents that ask for its plan again and again from other Beliefs."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from goap_editor.compiler.domain import CompiledGoal, Domain
from goap_editor.model.semantics import Fact
from goap_editor.planning.algorithms.astar import PIECE, AStarRunner
from goap_editor.planning.kernel.packing import Packer
from goap_editor.planning.memory_budget import MemoryBudget
from goap_editor.planning.preprocess.relevance import relevant
from goap_editor.planning.problem import (
    Path,
    Precondition,
    conditions_by_fact,
    problem_of,
    renumbered,
)
from goap_editor.planning.solver import Solver
from goap_editor.work import Work, finish

Question: TypeAlias = tuple[int, ...]
"""The Beliefs that matter. Values that no condition can tell apart are made one."""

_BLIND_WORK = 8 * PIECE
_PLENTY = 16


class _Reader(NamedTuple):
    """How one fact of a question follows from the Beliefs."""

    position: int
    low: int
    edges: Sequence[int] | None
    """Given if nothing adds to it, so that only its stretch between conditions counts."""
    plenty: int
    top: int


class PreparedGoal:
    """Of the `resources`, a great many count as all that there could be, where more is never worse.

    Agents then share an answer however the resource wavers. The answer is cheapest if it is a plan
    at all, which the caller must see to.
    """

    def __init__(
        self,
        domain: Domain,
        goal: CompiledGoal,
        left_out: Collection[str],
        resources: Collection[Fact],
    ) -> None:
        actions = tuple(action for action in domain.actions if action.name not in left_out)
        problem = finish(relevant(finish(problem_of(replace(domain, actions=actions), goal))))
        conditions = finish(conditions_by_fact(problem))
        added_to = {
            effect.fact
            for operator in problem.operators
            for effect in operator.effects
            if not effect.sets
        }
        facts = [fact for fact in domain.facts.values() if fact.index in conditions]
        self._readers = [
            _reader(fact, conditions[fact.index], fact.index in added_to, fact in resources)
            for fact in facts
        ]
        self._claims = (0,) * (len(conditions) - len(facts))
        self._problem = finish(renumbered(problem, sorted(conditions)))
        self._packer = Packer(self._problem)
        self._packed = finish(self._packer.whole())

    def question(self, beliefs: Sequence[int], *, exactly: bool) -> Question:
        values = []
        for index, low, edges, plenty, top in self._readers:
            value = beliefs[index] - low
            if edges is not None:
                value = edges[bisect_right(edges, value) - 1]
            elif value >= plenty and not exactly:
                value = top
            values.append(value)
        return (*values, *self._claims)

    def solve(self, question: Question, budget: MemoryBudget) -> Work[Path | None]:
        """Most questions are small, and a blind search is done before the others are prepared."""
        runner = AStarRunner(self._packed._replace(start=self._packer.state(question)), budget)
        path = yield from runner.find_goal(_BLIND_WORK)
        if path is not None or runner.is_exhausted:
            return path
        return (yield from Solver(self._problem._replace(start=question), budget).run())


def _reader(
    fact: Fact, conditions: Collection[Precondition], is_added_to: bool, is_resource: bool
) -> _Reader:
    top = fact.high - fact.low
    edges = sorted(
        {
            0,
            *(
                e
                for condition in conditions
                for e in (condition.low, condition.high + 1)
                if 0 < e <= top
            ),
        }
    )
    likes_more = is_resource and all(
        condition.high == top and not condition.negated for condition in conditions
    )
    plenty = _PLENTY * max(edges[-1], 1) if likes_more else top
    return _Reader(fact.index, fact.low, None if is_added_to or top == 1 else edges, plenty, top)
