"""The plans that tie for lightest, in an order that does not depend on how they were found."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import NamedTuple

from goap_editor.planning.alternatives.merge import Alternatives
from goap_editor.planning.memory_budget import MemoryBudget
from goap_editor.planning.problem import Operator, Path, Problem, path_weight
from goap_editor.planning.solver import Solver
from goap_editor.work import Work

MOST_TIES = 8
_PIECES_FOR_TIES = 2000


class Ties(NamedTuple):
    paths: tuple[Path, ...]
    """No two have the same actions. There is none if it is proved that there is no plan."""
    are_all: bool = True


class Ranking:
    """A plan's rank is the sum of its actions' ranks, so it is the same for every ordering.

    Earlier actions rank lower. The low bits are a hash, which tells different plans apart.
    """

    def __init__(self, names: Iterable[str]) -> None:
        self._ranks = {
            name: number << 96 | int.from_bytes(blake2b(b"%d" % number, digest_size=8).digest())
            for number, name in enumerate(names)
        }

    def of_operator(self, operator: Operator) -> int:
        return self._ranks[operator.case.name] if operator.case else 0

    def of_path(self, path: Path) -> int:
        return sum(map(self.of_operator, path))

    def lowest(self, paths: Iterable[Path], *, are_all: bool) -> Ties:
        ranked = sorted(paths, key=self.of_path)
        return Ties(tuple(ranked[:MOST_TIES]), are_all and len(ranked) <= MOST_TIES)


def ties_by_solver(problem: Problem, ranking: Ranking, budget: MemoryBudget) -> Work[Ties]:
    """With every algorithm, but with nothing learned from other starts."""
    solver = Solver(problem, budget)
    best = yield from solver.run()
    if best is None:
        return Ties(())
    paths, weight = [best], path_weight(best)
    alternatives = Alternatives(solver.portfolios, budget)
    for pieces, path in enumerate(alternatives):
        if alternatives.lower_bound > weight:
            break
        paths += [] if path is None else [path]
        if pieces > _PIECES_FOR_TIES or len(paths) > MOST_TIES:
            return ranking.lowest(paths, are_all=False)
        yield
    return ranking.lowest(paths, are_all=True)
