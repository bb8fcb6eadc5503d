"""Cuts a domain down to what matters for one goal, without losing any plan worth having."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from goap_editor.model.domain import Domain, Step, Target
from goap_editor.model.meaning import Beliefs, Comparison, Effect, Fact, Kind, Operation, Requisite
from goap_editor.planning.work import Work

_ONE_THOUSANDTH = 1 << 64
_FEW_VALUES = 32


@dataclass(frozen=True, slots=True)
class Move:
    """An action, over the problem's facts alone."""

    action: Step | None
    """None for a claim."""
    use: int
    """The cases of one action share this number."""
    weight: int
    """Cost and one step in a single number, so that the lightest plan is cheapest, then shortest.

    Python's integers do not overflow, and no plan has enough steps to outweigh a thousandth.
    """
    requisites: tuple[Requisite, ...]
    effects: tuple[Effect, ...]


@dataclass(frozen=True, slots=True)
class Problem:
    facts: tuple[Fact, ...]
    start: Beliefs
    moves: tuple[Move, ...]
    goal: tuple[Requisite, ...]


def cost_of(weight: int) -> int:
    return weight // _ONE_THOUSANDTH


def compile_problem(domain: Domain, goal: Target) -> Work[Problem]:
    whole = _whole(domain, goal)
    moves, tests = yield from _relevant(whole)
    changes = _changes_by_fact(moves)
    facts = [
        _narrowed(fact, tests[fact.index], changes[fact.index], whole.start[fact.index])
        for fact in whole.facts
        if fact.index in tests
    ]
    return (yield from _over(facts, replace(whole, moves=moves)))


def _whole(domain: Domain, goal: Target) -> Problem:
    """A line of the goal with several cases becomes a flag, which a free claim sets.

    There is a claim for each case. Whatever touches the line's facts clears the flag again.
    """
    facts, start = list(domain.facts.values()), list(domain.start)
    tests: list[Requisite] = []
    claims = []
    clearing = defaultdict(list)
    for condition in goal.conditions.values():
        if len(condition.cases) == 1:
            tests += condition.cases[0]
            continue
        facts.append(met := Fact(len(facts), condition.text, Kind.FLAG))
        start.append(0)
        tests.append(Requisite(met, Comparison.EQUAL, 1))
        claims += [Move(None, -1, 0, c, (Effect(met, Operation.SET, 1),)) for c in condition.cases]
        for index in {test.fact.index for case in condition.cases for test in case}:
            clearing[index].append(Effect(met, Operation.SET, 0))
    moves = []
    for use, action in enumerate(domain.actions):
        for step in action.steps:
            cleared = dict.fromkeys(c for e in step.effects for c in clearing.get(e.fact.index, ()))
            weight = step.cost * _ONE_THOUSANDTH + 1
            moves.append(Move(step, use, weight, step.requisites, (*step.effects, *cleared)))
    return Problem(tuple(facts), tuple(start), (*moves, *claims), tuple(tests))


def outlines(problem: Problem) -> Work[list[Problem]]:
    """The problem without its wide counters, and with just one of them at a time.

    Every plan is also a plan of an outline. So an outline with no plan proves that there is
    none, without counting gold and wood up to a million each.
    """
    wide = [f for f in problem.facts if f.kind is Kind.COUNTER and f.high - f.low >= _FEW_VALUES]
    narrow = [fact for fact in problem.facts if fact not in wide]
    rough = []
    for kept in [narrow, *([*narrow, counter] for counter in wide)]:
        if len(kept) < len(problem.facts):
            rough.append((yield from _over(kept, problem)))
    return rough


def _changes_by_fact(moves: Iterable[Move]) -> defaultdict[int, list[Effect]]:
    changes = defaultdict(list)
    for move in moves:
        for effect in move.effects:
            changes[effect.fact.index].append(effect)
    return changes


def _relevant(problem: Problem) -> Work[tuple[tuple[Move, ...], Mapping[int, set[Requisite]]]]:
    """The moves that can matter, and the requisites that they and the goal put on each fact.

    A move that helps none of those requisites can be cut from any plan, which leaves a lighter
    one. Counters are the exception: `water = 3` does not help `water > 3`, yet it can bring it
    nearer. So every move that changes a tested counter is kept.
    """
    writers = defaultdict(list)
    for number, move in enumerate(problem.moves):
        for effect in move.effects:
            writers[effect.fact.index].append((number, effect))
    tests: defaultdict[int, set[Requisite]] = defaultdict(set)
    kept: set[int] = set()
    pending = list(problem.goal)
    while pending:
        requisite = pending.pop()
        fact = requisite.fact
        if requisite in tests[fact.index]:
            continue
        tests[fact.index].add(requisite)
        for number, effect in writers[fact.index]:
            if number not in kept and (fact.kind is Kind.COUNTER or effect.helps(requisite)):
                kept.add(number)
                pending += problem.moves[number].requisites
        yield
    return tuple(problem.moves[number] for number in sorted(kept)), dict(tests)


def _narrowed(
    fact: Fact, tests: Iterable[Requisite], changes: Sequence[Effect], start: int
) -> Fact:
    """Gives a counter the smallest range that no requisite can tell from its real one.

    A counter that is never subtracted from cannot fall below its start or the values it is set
    to. Once past the highest number tested it stays past it until it is set, so all those values
    are alike. The same goes, mirrored, for one that is never added to.
    """
    if fact.kind is not Kind.COUNTER:
        return fact
    amounts = [effect.number for effect in changes if effect.operation is Operation.ADD]
    set_to = [start, *(effect.number for effect in changes if effect.operation is Operation.SET)]
    tested = [requisite.number for requisite in tests]
    if all(amount >= 0 for amount in amounts):
        high = fact.clamp(max(tested) + 1)
        return replace(fact, low=min(*set_to, high), high=high)
    if all(amount <= 0 for amount in amounts):
        low = fact.clamp(min(tested) - 1)
        return replace(fact, low=low, high=max(*set_to, low))
    return fact


def _over(facts: Sequence[Fact], problem: Problem) -> Work[Problem]:
    """The problem over just these facts, numbered afresh. Lines about other facts are dropped."""
    new = {fact.index: replace(fact, index=index) for index, fact in enumerate(facts)}

    def tests(requisites: Iterable[Requisite]) -> tuple[Requisite, ...]:
        return tuple(replace(r, fact=new[r.fact.index]) for r in requisites if r.fact.index in new)

    moves = []
    for move in problem.moves:
        effects = (replace(e, fact=new[e.fact.index]) for e in move.effects if e.fact.index in new)
        moves.append(
            Move(move.action, move.use, move.weight, tests(move.requisites), tuple(effects))
        )
        yield
    start = tuple(fact.clamp(problem.start[fact.index]) for fact in facts)
    return Problem(tuple(new.values()), start, tuple(moves), tests(problem.goal))
