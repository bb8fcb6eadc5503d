"""Landmarks by backchaining, with cost partitioning: a proof with no search, in linear time.

A goal condition that fails at the start is a landmark: every plan uses one of its achievers. So is
a precondition that all those achievers share, if it fails at the start too. Each landmark is priced
at its lightest achiever, and that price is taken off them all, so the sum is a lower bound. If the
lightest achievers, in order, are a plan of just that weight, it is the cheapest.

That is so in a long chain, where a search would take as long as the states times the operators.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from goap_editor.planning.preprocess.reachability import can_meet
from goap_editor.planning.problem import (
    NumericEffect,
    Path,
    Precondition,
    Problem,
    failures,
    flaws,
    path_weight,
)
from goap_editor.work import Work, batches

_LANDMARKS_A_PIECE = 32
_LOOKS_AN_OPERATOR = 16
"""With more, it is no longer linear, and stands aside."""


def plan_from_landmarks(problem: Problem) -> Work[Path | None]:
    """None says nothing about the problem."""
    achievers = _Achievers(problem)
    yield from achievers.prepare()
    left = [operator.weight for operator in problem.operators]
    bound, chosen, seen = 0, dict[int, None](), set[Precondition]()
    pending = [(-1, _unmet(problem, problem.goal))]
    while pending:
        landmark = next(pending[-1][1], None)
        if landmark is None:
            chosen[pending.pop()[0]] = None  # After all that it needs.
        elif landmark not in seen:
            seen.add(landmark)
            if not (numbers := achievers.of(landmark)):
                return None
            lightest = min(numbers, key=left.__getitem__)
            bound += (price := left[lightest])
            shared = set(problem.operators[lightest].preconditions)
            for number in numbers:
                left[number] -= price
                shared.intersection_update(problem.operators[number].preconditions)
            pending.append((lightest, _unmet(problem, sorted(shared))))
            if not len(seen) % _LANDMARKS_A_PIECE:
                yield
    path = tuple(problem.operators[number] for number in chosen if number >= 0)
    return path if path_weight(path) == bound and not flaws(problem, problem.start, path) else None


def _unmet(problem: Problem, conditions: Iterable[Precondition]) -> Iterator[Precondition]:
    return iter(failures(conditions, problem.start))


class _Achievers:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._looks_left = _LOOKS_AN_OPERATOR * len(problem.operators)
        self._setting: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        self._changing: defaultdict[int, list[tuple[int, NumericEffect]]] = defaultdict(list)
        self._added_to: set[int] = set()

    def prepare(self) -> Work[None]:
        for numbers in batches(range(len(self._problem.operators))):
            for number in numbers:
                for effect in self._problem.operators[number].effects:
                    self._changing[effect.fact].append((number, effect))
                    if effect.sets:
                        self._setting[effect.fact, effect.low].append(number)
                    else:
                        self._added_to.add(effect.fact)
            yield

    def of(self, condition: Precondition) -> list[int]:
        """The numbers of the operators that can meet it. Empty once it has looked too long."""
        fact, low, high, negated = condition
        if low == high and not negated and fact not in self._added_to:
            return self._setting[fact, low]
        self._looks_left -= len(self._changing[fact])
        changing, top = (
            self._changing[fact] if self._looks_left > 0 else (),
            self._problem.tops[fact],
        )
        return [number for number, effect in changing if can_meet(effect, condition, top)]
