"""Finds some plan quickly, and then better ones. None of them is proved cheapest."""

from collections.abc import Callable

from goap_editor.planning.explorer import FOR_EVER, Explorer
from goap_editor.planning.packing import Packed, Packer
from goap_editor.planning.problem import Move, Path, cost_and_steps, path_weight
from goap_editor.planning.relaxing import Relaxed
from goap_editor.planning.work import Tally, Work

_GREEDS = (1000, 5, 2)
_LONGEST_TO_TRIM = 300


def one_at_a_time(
    packer: Packer, packed: Packed, relaxed: Relaxed, tally: Tally
) -> Work[Path | None]:
    """Takes on the goal's tests one by one, so that many cannot confuse it. It may get stuck."""
    guide, values, path = relaxed.additive(), list(packer.problem.start), list[Move]()
    for count, test in enumerate(packer.problem.goal, 1):
        if not test.accepts(values[test.fact]):
            guide.goal_count = count
            explorer = Explorer(
                packed._replace(start=packer.state(values)), tally, guide, greed=_GREEDS[0]
            )
            explorer.search.moves.goal_count = count
            if (further := (yield from explorer.find_goal(FOR_EVER))) is None:
                return None
            path += [move for move in further if _run(move, values)]
    return (yield from _trimmed(packer, tuple(path)))


def greedy_plans(
    packer: Packer, packed: Packed, relaxed: Relaxed, tally: Tally, on_plan: Callable[[Path], Path]
) -> Work[bool]:
    """Each search is less greedy than the last. False proves that there is no plan.

    `on_plan` answers with the best plan so far, which the next must beat.
    """
    best = None
    for greed in _GREEDS:
        guide = relaxed.additive(by_steps=best is None)
        explorer = Explorer(packed, tally, guide, greed=greed)
        while not explorer.is_exhausted:
            if best is not None:
                explorer.search.ceiling, _ = cost_and_steps(path_weight(best))
            path = yield from explorer.find_goal(FOR_EVER)
            if path is None and best is None:
                return False
            if path is not None:
                best = on_plan((yield from _trimmed(packer, path)))
                if greed != _GREEDS[-1]:
                    break
    return best is not None


def _trimmed(packer: Packer, path: Path) -> Work[Path]:
    """Cuts each move in turn, with those that then cannot run, if that still leaves a plan."""
    problem, at = packer.problem, 0
    values = list(problem.start)
    while at < len(path) <= _LONGEST_TO_TRIM:
        trial = values.copy()
        rest = tuple(move for move in path[at + 1 :] if _run(move, trial))
        if all(test.accepts(trial[test.fact]) for test in problem.goal):
            path = path[:at] + rest
        else:
            _run(path[at], values)
            at += 1
        yield
    return path


def _run(move: Move, values: list[int]) -> bool:
    if not all(test.accepts(values[test.fact]) for test in move.tests):
        return False
    for shift in move.shifts:
        values[shift.fact] = shift.result(values[shift.fact])
    return True
