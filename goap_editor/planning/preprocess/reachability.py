"""Relaxed reachability: drops the operators that could not run even if nothing were ever undone."""

from collections import defaultdict

from goap_editor.planning.chaining import chain_forward
from goap_editor.planning.preprocess.relevance import brings_nearer
from goap_editor.planning.problem import NumericEffect, Operator, Precondition, Problem, failures
from goap_editor.work import Work


class _ConditionIndex:
    """Finds the conditions that an effect can meet, without trying every value of a choice."""

    def __init__(self, tops: tuple[int, ...]) -> None:
        self._tops = tops
        self._exact: defaultdict[int, dict[int, Precondition]] = defaultdict(dict)
        self._ranges: defaultdict[int, dict[Precondition, None]] = defaultdict(dict)

    def add(self, condition: Precondition) -> None:
        if condition.low == condition.high and not condition.negated:
            self._exact[condition.fact][condition.low] = condition
        else:
            self._ranges[condition.fact][condition] = None

    def take_met_by(self, effect: NumericEffect) -> list[Precondition]:
        """Takes them out, so that no other effect looks at them again."""
        exact, ranges = self._exact[effect.fact], self._ranges[effect.fact]
        top = self._tops[effect.fact]
        values = exact.keys() & {effect.low} if effect.sets else list(exact)
        met = [exact.pop(value) for value in values if can_meet(effect, exact[value], top)]
        for condition in [each for each in ranges if can_meet(effect, each, top)]:
            del ranges[condition]
            met.append(condition)
        return met


def can_meet(effect: NumericEffect, condition: Precondition, top: int) -> bool:
    """Whether it can be the change after which the condition holds, if it is used often enough."""
    return condition.accepts(effect.low) if effect.sets else brings_nearer(effect, condition, top)


def reachable(problem: Problem) -> Work[Problem | None]:
    """None if the goal is out of reach."""
    waiting = _ConditionIndex(problem.tops)
    done: set[NumericEffect] = set()

    def unmet_needs(operator: Operator) -> list[Precondition]:
        unmet = failures(operator.preconditions, problem.start)
        for condition in unmet:
            waiting.add(condition)
        return unmet

    def met_by(operator: Operator) -> list[Precondition]:
        fresh = set(operator.effects) - done
        done.update(fresh)
        return [condition for effect in fresh for condition in waiting.take_met_by(effect)]

    goal = Operator(problem.goal, (), 0, None)
    runnable = yield from chain_forward([*problem.operators, goal], unmet_needs, met_by)
    return problem._replace(operators=runnable) if runnable and runnable.pop() is goal else None
