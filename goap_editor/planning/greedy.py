"""Finds some plan quickly, and then better ones. None of them is proved cheapest."""

from collections.abc import Iterator
from itertools import count

from goap_editor.planning.explorer import FOR_EVER, PIECE, Explorer
from goap_editor.planning.memory_budget import MemoryBudget
from goap_editor.planning.packing import Packed, Packer
from goap_editor.planning.problem import Move, Path, apply, cost_and_steps, failures, path_weight
from goap_editor.planning.relaxing import Relaxed
from goap_editor.work import Work

_ALL_OUT = 1000
_WAYS_TO_IMPROVE = ((_ALL_OUT, True), (3, True), (2, False))
"""The greed of each search, and whether it takes the estimate's advice."""
_FIRST_PATIENCE = 200 * PIECE
_LONGEST_TO_TRIM = 300


def one_at_a_time(
    packer: Packer, packed: Packed, relaxed: Relaxed, budget: MemoryBudget
) -> Work[Path | None]:
    """Takes on the goal's tests one by one, and only by promising moves. It may get stuck."""
    guide, values, path = relaxed.additive(), list(packer.problem.start), list[Move]()
    for number, test in enumerate(packer.problem.goal, 1):
        if not test.accepts(values[test.fact]):
            guide.goal_count = number
            explorer = Explorer(
                packed._replace(start=packer.state(values)), budget, guide, greed=_ALL_OUT
            )
            explorer.search.moves.goal_count = number
            explorer.search.takes_advice = True
            if (further := (yield from explorer.find_goal(FOR_EVER))) is None:
                return None
            path += [move for move in further if _run(move, values)]
    return (yield from _trimmed(packer, tuple(path)))


def any_plan(
    packer: Packer, packed: Packed, relaxed: Relaxed, budget: MemoryBudget
) -> Work[Path | None]:
    """Heads for the fewest steps, and leaves no move out. None proves that there is no plan."""
    explorer = Explorer(packed, budget, relaxed.additive(by_steps=True), greed=_ALL_OUT)
    path = yield from explorer.find_goal(FOR_EVER)
    return path and (yield from _trimmed(packer, path))


def better_plans(
    packer: Packer, packed: Packed, relaxed: Relaxed, budget: MemoryBudget, best: Path
) -> Iterator[Path | None]:
    """Gives None after each piece of work. It goes round for ever, with ever more patience."""
    guide = relaxed.additive()
    for round_number in count():
        for greed, takes_advice in _WAYS_TO_IMPROVE:
            explorer = Explorer(packed, budget, guide, greed=greed)
            explorer.search.takes_advice = takes_advice
            explorer.search.ceiling, _ = cost_and_steps(path_weight(best))
            if path := (yield from explorer.find_goal(_FIRST_PATIENCE << round_number)):
                yield (best := (yield from _trimmed(packer, path)))


def _trimmed(packer: Packer, path: Path) -> Work[Path]:
    """Cuts each move in turn, with those that then cannot run, if that still leaves a plan."""
    problem, at = packer.problem, 0
    values = list(problem.start)
    while at < len(path) <= _LONGEST_TO_TRIM:
        trial = values.copy()
        rest = tuple(move for move in path[at + 1 :] if _run(move, trial))
        if not failures(problem.goal, trial):
            path = path[:at] + rest
        else:
            _run(path[at], values)
            at += 1
        yield
    return path


def _run(move: Move, values: list[int]) -> bool:
    if failures(move.tests, values):
        return False
    apply(move.shifts, values)
    return True
