"""The cheapest plans for one goal from each of many starts."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from goap_editor.compiler.domain import CompiledGoal, Domain
from goap_editor.model.semantics import Beliefs
from goap_editor.planning.atlas.region import Region
from goap_editor.planning.atlas.survey import Start
from goap_editor.planning.atlas.ties import Ranking, Ties
from goap_editor.planning.memory_budget import MemoryBudget
from goap_editor.planning.narrowing import telling_ranges, within
from goap_editor.planning.packing import Packer
from goap_editor.planning.parts import split
from goap_editor.planning.problem import Problem, as_values, problem_of, renumbered
from goap_editor.planning.pruning import relevant
from goap_editor.planning.search import DEFAULT_MEMORY_LIMIT, Plan, Status, plan_of
from goap_editor.work import Work, batches


class Outlook(NamedTuple):
    """How the search from one start ended."""

    status: Status
    plans: tuple[Plan, ...] = ()
    """They tie for cheapest."""
    lists_every_tie: bool = True


def outlooks(
    domain: Domain, goal: CompiledGoal, starts: Sequence[Beliefs]
) -> Iterator[Outlook | None]:
    """One for each start, in order, and None after each piece of work.

    The starts must agree with the domain's own on every fact that is worked into its steps.
    """
    problem = yield from relevant((yield from problem_of(domain, goal)))
    ranking = Ranking(action.name for action in domain.actions)
    budget = MemoryBudget(DEFAULT_MEMORY_LIMIT)
    values: list[Start] = []
    for batch in batches(starts):
        values += [as_values(domain, beliefs, len(problem.tops)) for beliefs in batch]
        yield None
    regions = []
    for part, _ in (yield from split(problem)):
        regions.append((yield from _region(part, values, ranking, budget)))
    for number in range(len(starts)):
        found: list[Ties | None] = []
        for region, local_starts in regions:
            found.append((yield from region.ties_from(local_starts[number])))
            if found[-1] == Ties(()):
                break
        yield _outlook(found, ranking)


def _region(
    part: Problem, starts: Sequence[Start], ranking: Ranking, budget: MemoryBudget
) -> Work[tuple[Region, list[Start]]]:
    """It keeps the facts that it tests, and so do its starts."""
    tests = (*part.goal, *(test for move in part.moves for test in move.tests))
    facts = sorted({test.fact for test in tests})
    part = yield from renumbered(part, facts)
    local: list[Start] = []
    for batch in batches(starts, 256):
        local += [tuple([start[fact] for fact in facts]) for start in batch]
        yield
    distinct = set(local)
    if ranges := (yield from telling_ranges(part, distinct)):
        part = yield from within(part, ranges)
        narrow: dict[Start, Start] = {}
        for batch in batches(list(distinct), 64):
            narrow |= {start: _held(start, ranges) for start in batch}
            yield
        local = [narrow[start] for start in local]
    packer = Packer(part._replace(start=local[0]))
    whole = yield from packer.whole()
    return Region(packer, whole, list(dict.fromkeys(local)), ranking, budget), local


def _held(start: Start, ranges: Mapping[int, tuple[int, int]]) -> Start:
    values = list(start)
    for fact, (low, high) in ranges.items():
        values[fact] = min(max(values[fact], low), high) - low
    return tuple(values)


def _outlook(parts: Sequence[Ties | None], ranking: Ranking) -> Outlook:
    if Ties(()) in parts:
        return Outlook(Status.IMPOSSIBLE)
    whole = Ties(((),))
    for ties in parts:
        if ties is None:
            return Outlook(Status.GAVE_UP)
        paths = tuple(first + second for first, second in product(whole.paths, ties.paths))
        are_all = whole.are_all and ties.are_all
        is_sorted = len(whole.paths) == 1 or len(ties.paths) == 1
        whole = Ties(paths, are_all) if is_sorted else ranking.lowest(paths, are_all=are_all)
    return Outlook(Status.FOUND, tuple(map(plan_of, whole.paths)), whole.are_all)
