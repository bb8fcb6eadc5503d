"""Finds some plan quickly, and then better ones. None of them is proved cheapest."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from itertools import accumulate, chain

from goap_editor.planning.explorer import FOR_EVER, Explorer
from goap_editor.planning.kernel.additive import Additive
from goap_editor.planning.kernel.columns import column
from goap_editor.planning.packing import Packed, Packer
from goap_editor.planning.problem import Move, Path, Shift, Test, cost_and_steps, path_weight
from goap_editor.planning.pruning import brings_nearer
from goap_editor.planning.work import Tally, Work, batches

_GREEDS = (1000, 5, 2)
_LONGEST_TO_TRIM = 300


def greedy_plans(
    packer: Packer, packed: Packed, tally: Tally, on_plan: Callable[[Path], None]
) -> Work[bool]:
    """Each search is less greedy than the last, and must beat it. False proves there is no plan."""
    guide = yield from _additive(packer)
    ceiling = None
    for greed in _GREEDS:
        explorer = Explorer(packed, tally, guide, greed=greed)
        while not explorer.is_exhausted:
            if ceiling is not None:
                explorer.search.ceiling = ceiling
            path = yield from explorer.find_goal(FOR_EVER)
            if path is None and ceiling is None:
                return False
            if path is not None:
                on_plan(path := (yield from _trimmed(packer, path)))
                ceiling, _ = cost_and_steps(path_weight(path))
                if greed != _GREEDS[-1]:
                    break
    return ceiling is not None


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


def _additive(packer: Packer) -> Work[Additive]:
    problem = packer.problem
    moves = [*problem.moves, Move(problem.goal, (), 0, None)]
    needers: dict[Test, list[int]] = {}
    for batch in batches(range(len(moves))):
        for number in batch:
            for test in moves[number].tests:
                needers.setdefault(test, []).append(number)
        yield
    on_fact = defaultdict(list)
    for number, test in enumerate(needers):
        on_fact[test.fact].append((number, test))

    @cache
    def helped(shift: Shift) -> list[int]:
        top = problem.tops[shift.fact]
        return [
            each
            for number, test in on_fact[shift.fact]
            if (test.accepts(shift.low) if shift.sets else brings_nearer(shift, test, top))
            for each in (number, abs(shift.added))
        ]

    stretches = list(needers.values())
    for batch_of_moves in batches(moves):
        stretches += [list(chain(*map(helped, move.shifts))) for move in batch_of_moves]
        yield
    return Additive(
        column(n for fact, *rest in needers for n in (*packer.fields[fact], *rest)),
        column(chain(*stretches)),
        column(accumulate(map(len, stretches), initial=0)),
        column(len(move.tests) for move in moves),
        column(cost_and_steps(move.weight)[0] + 1 for move in moves),
    )
