"""A plan replayed: the Beliefs after each step, the links that it uses, what it leaves changed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from goap_editor.model.domain import Domain, Step, Target
from goap_editor.model.errors import counted
from goap_editor.model.meaning import (
    Beliefs,
    Comparison,
    Effect,
    Fact,
    Kind,
    Operation,
    Requisite,
    beliefs_after,
)
from goap_editor.model.project import Key
from goap_editor.planning.search import Plan

_LONGEST_BLOCK = 8


class Supply(NamedTuple):
    """An effect that a later requisite of the plan really relies on."""

    giver: Key
    effect: Effect
    needer: Key
    requisite: Requisite


@dataclass(frozen=True, slots=True)
class Outcome:
    """A fact that the plan leaves changed, though the goal does not mention it."""

    fact: Fact
    before: int
    after: int
    is_stepping_stone: bool
    """A later step needed the change. The others are the side effects that surprise."""

    def as_requisite(self) -> Requisite:
        """For a counter: this far, or further."""
        comparison = Comparison.EQUAL
        if self.fact.kind is Kind.COUNTER:
            comparison = Comparison.AT_LEAST if self.after > self.before else Comparison.AT_MOST
        return Requisite(self.fact, comparison, self.after)

    def __str__(self) -> str:
        return str(Effect(self.fact, Operation.SET, self.after))


@dataclass(frozen=True, slots=True)
class Walkthrough:
    plan: Plan
    goal: Target
    beliefs: tuple[Beliefs, ...]
    """At the start, and after each step."""
    costs: tuple[int, ...]
    """So far, at the same moments."""
    supplies: frozenset[Supply]
    outcomes: tuple[Outcome, ...]

    def step_numbers(self) -> dict[Key, list[int]]:
        numbers = defaultdict(list)
        for number, step in enumerate(self.plan.steps, 1):
            numbers[step.key].append(number)
        return dict(numbers)


def walk_through(domain: Domain, goal: Target, plan: Plan) -> Walkthrough:
    beliefs = [domain.start]
    supplies: set[Supply] = set()
    histories = {name: _History(domain.start[f.index]) for name, f in domain.facts.items()}
    needed_since_change: set[str] = set()
    nodes: list[Step | Target] = [*plan.steps, goal]
    for node in nodes:
        for requisite in node.requisites:
            found = set(histories[requisite.fact.name].supplies(node.key, requisite))
            supplies |= found
            if found:
                needed_since_change.add(requisite.fact.name)
        if isinstance(node, Step):
            for effect in node.effects:
                if histories[effect.fact.name].record(node.key, effect):
                    needed_since_change.discard(effect.fact.name)
            beliefs.append(beliefs_after(node.effects, beliefs[-1]))
    wanted = {requisite.fact.name for requisite in goal.requisites}
    outcomes = tuple(
        Outcome(fact, before, after, fact.name in needed_since_change)
        for fact, before, after in zip(domain.facts.values(), beliefs[0], beliefs[-1], strict=True)
        if before != after and fact.name not in wanted
    )
    costs = tuple(accumulate((step.cost for step in plan.steps), initial=0))
    return Walkthrough(plan, goal, tuple(beliefs), costs, frozenset(supplies), outcomes)


def spell_steps(names: Sequence[str], most_parts: int | None = None) -> str:
    """`Mine ×3 › (Chop › Sell) ×2 › Build`"""
    parts: list[str] = []
    at = 0
    while at < len(names) and len(parts) != most_parts:
        length, times = _repetition(names, at)
        block = spell_steps(names[at : at + length]) if length > 1 else names[at]
        parts.append(block if times == 1 else f"{f'({block})' if length > 1 else block} ×{times}")
        at += length * times
    rest = f" … and {counted(len(names) - at, 'more step')}" if at < len(names) else ""
    return " › ".join(parts) + rest


def _repetition(names: Sequence[str], at: int) -> tuple[int, int]:
    """The length and count of the repeated block that covers most from here."""
    best = (1, 1)
    for length in range(1, _LONGEST_BLOCK + 1):
        block, times = names[at : at + length], 1
        while names[at + times * length : at + (times + 1) * length] == block:
            times += 1
        if times > 1 and length * times > best[0] * best[1]:
            best = (length, times)
    return best


class _History:
    """How one fact came by its present value."""

    def __init__(self, start: int) -> None:
        self._value = start
        self._base = start
        """The value that it was last set to, or started with."""
        self._sets: list[tuple[Key, Effect, int]] = []
        """Each setting that changed it, with the value before."""
        self._added: dict[tuple[Key, Effect], int] = {}
        """How far each effect has moved it since."""

    def record(self, key: Key, effect: Effect) -> bool:
        """Returns whether the value changed."""
        before, self._value = self._value, effect.result(self._value)
        if before == self._value:
            return False
        if effect.operation is Operation.SET:
            self._sets.append((key, effect, before))
            self._base, self._added = self._value, {}
        else:
            self._added[key, effect] = self._added.get((key, effect), 0) + self._value - before
        return True

    def supplies(self, needer: Key, requisite: Requisite) -> Iterator[Supply]:
        helpers = [pair for pair in self._added if pair[1].helps(requisite)]
        without_them = self._value - sum(self._added[pair] for pair in helpers)
        exact = requisite.comparison is Comparison.EQUAL and not requisite.accepts(self._base)
        if exact or not requisite.accepts(requisite.fact.clamp(without_them)):
            yield from (Supply(key, effect, needer, requisite) for key, effect in helpers)
        # The setting that counts is the last one that found the requisite false.
        for key, effect, before in reversed(self._sets):
            if not effect.helps(requisite):
                return
            if not requisite.accepts(before) or requisite.fact.kind is Kind.COUNTER:
                yield Supply(key, effect, needer, requisite)
                return
