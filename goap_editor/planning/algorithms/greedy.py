"""Greedy best-first search, then restarting weighted A*, both with the additive heuristic.

They find some plan quickly, and then better ones. None is proved cheapest.
"""

from collections.abc import Iterator
from itertools import count

from goap_editor.planning.algorithms.astar import FOR_EVER, PIECE, AStarRunner
from goap_editor.planning.kernel.heuristics.relaxed_problem import RelaxedProblem
from goap_editor.planning.kernel.packing import Packed, Packer
from goap_editor.planning.memory_budget import MemoryBudget
from goap_editor.planning.problem import (
    Operator,
    Path,
    apply,
    cost_and_steps,
    failures,
    path_weight,
)
from goap_editor.work import Work

_ALL_OUT = 1000
_WAYS_TO_IMPROVE = ((_ALL_OUT, True), (3, True), (2, False))
"""The weight of each search's heuristic, and whether it keeps to preferred operators."""
_FIRST_PATIENCE = 200 * PIECE
_LONGEST_TO_TRIM = 300


def one_at_a_time(
    packer: Packer, packed: Packed, relaxed: RelaxedProblem, budget: MemoryBudget
) -> Work[Path | None]:
    """Goal serialization: one condition after another, by preferred operators. It can fail."""
    heuristic, values, path = relaxed.additive(), list(packer.problem.start), list[Operator]()
    for number, condition in enumerate(packer.problem.goal, 1):
        if not condition.accepts(values[condition.fact]):
            heuristic.goal_count = number
            runner = AStarRunner(
                packed._replace(start=packer.state(values)), budget, heuristic, inflation=_ALL_OUT
            )
            runner.search.generator.goal_count = number
            runner.search.prefers_operators = True
            if (further := (yield from runner.find_goal(FOR_EVER))) is None:
                return None
            path += [operator for operator in further if _run(operator, values)]
    return (yield from _trimmed(packer, tuple(path)))


def any_plan(
    packer: Packer, packed: Packed, relaxed: RelaxedProblem, budget: MemoryBudget
) -> Work[Path | None]:
    """Heads for the fewest steps, and leaves no operator out. None proves that there is no plan."""
    runner = AStarRunner(packed, budget, relaxed.additive(by_steps=True), inflation=_ALL_OUT)
    path = yield from runner.find_goal(FOR_EVER)
    return path and (yield from _trimmed(packer, path))


def better_plans(
    packer: Packer, packed: Packed, relaxed: RelaxedProblem, budget: MemoryBudget, best: Path
) -> Iterator[Path | None]:
    """Gives None after each piece of work. It goes round for ever, with ever more patience."""
    heuristic = relaxed.additive()
    for round_number in count():
        for inflation, prefers_operators in _WAYS_TO_IMPROVE:
            runner = AStarRunner(packed, budget, heuristic, inflation=inflation)
            runner.search.prefers_operators = prefers_operators
            runner.search.ceiling, _ = cost_and_steps(path_weight(best))
            if path := (yield from runner.find_goal(_FIRST_PATIENCE << round_number)):
                yield (best := (yield from _trimmed(packer, path)))


def _trimmed(packer: Packer, path: Path) -> Work[Path]:
    """Cuts each operator in turn, with those that then cannot run, if that still leaves a plan."""
    problem, at = packer.problem, 0
    values = list(problem.start)
    while at < len(path) <= _LONGEST_TO_TRIM:
        trial = values.copy()
        rest = tuple(operator for operator in path[at + 1 :] if _run(operator, trial))
        if not failures(problem.goal, trial):
            path = path[:at] + rest
        else:
            _run(path[at], values)
            at += 1
        yield
    return path


def _run(operator: Operator, values: list[int]) -> bool:
    if failures(operator.preconditions, values):
        return False
    apply(operator.effects, values)
    return True
