"""Reads the lightest plans from a search whose distances to the goal are known."""

from typing import NamedTuple, TypeAlias

from goap_editor.planning.atlas.ties import MOST_TIES, Ranking, Ties
from goap_editor.planning.explorer import PIECE, Explorer
from goap_editor.planning.kernel.columns import Column
from goap_editor.planning.kernel.distances import Distances
from goap_editor.planning.kernel.estimates import DEAD_END, Estimate
from goap_editor.planning.kernel.memory import Memory
from goap_editor.planning.problem import Move, Path
from goap_editor.work import Work

_Chain: TypeAlias = "tuple[Move, _Chain] | None"
"""Plans share their endings, so each is a move and the rest."""

_STATES_A_PIECE = 16
_LORE_BYTES = 48_000_000
_MOST_WAYS = 100_000


class _Ways(NamedTuple):
    by_rank: dict[int, _Chain]
    are_all: bool


_AT_THE_GOAL = _Ways({0: None}, True)


class Lore:
    """What the searches from earlier starts leave to later ones: estimates, and whole ways."""

    def __init__(self, guide: Estimate, words: int) -> None:
        self.memory = Memory(guide, words, 1 << (_LORE_BYTES // (8 * words + 32)).bit_length() - 1)
        self.ways: dict[int, _Ways] = {}


class Table:
    """Each state on a lightest way from its starts must be expanded, or be settled in the lore."""

    def __init__(
        self, explorer: Explorer, pattern: Column, ranking: Ranking, lore: Lore | None = None
    ) -> None:
        self._lore = lore
        self.distances = Distances(explorer.search, pattern)
        self._explorer = explorer
        self._ranking = ranking
        self._ways: dict[int, _Ways] = {}

    def learn(self) -> Work[None]:
        yield from self._explorer.teach(self.distances)
        for first in range(0, self.distances.known, PIECE) if self._lore else ():
            assert self._lore
            self._lore.memory.learn(self.distances, first, min(first + PIECE, self.distances.known))
            yield

    def ties_from(self, start: int) -> Work[Ties]:
        if self.distances.to_cost[start] >= DEAD_END:
            return Ties(())
        pending: list[tuple[int, list[tuple[int, int]] | None]] = [(start, None)]
        while pending:
            state, moves = pending.pop()
            if moves is not None:
                self._settle(state, self._joined(moves))
                if not len(self._ways) % _STATES_A_PIECE:
                    yield
            elif state not in self._ways and not self._recall(state):
                moves = self._lightest_moves(state)
                pending.append((state, moves))
                pending += [(target, None) for _, target in moves if target not in self._ways]
        chains, are_all = self._ways[start]
        return Ties(tuple(_path(chains[rank]) for rank in sorted(chains)), are_all)

    def one_path(self, start: int) -> Path:
        """Empty if there is none."""
        path = []
        while self.distances.to_cost[start] < DEAD_END and (moves := self._lightest_moves(start)):
            move, start = moves[-1]
            path.append(self._explorer.packed.moves[move])
        return tuple(path)

    def _recall(self, state: int) -> bool:
        lore = self._lore
        if lore and (ways := lore.ways.get(lore.memory.number_of(self._explorer.search, state))):
            self._ways[state] = ways
        return state in self._ways

    def _settle(self, state: int, ways: _Ways) -> None:
        self._ways[state] = ways
        if self._lore and len(self._lore.ways) < _MOST_WAYS:
            known = self._lore.memory.number_of(self._explorer.search, state)
            if known >= 0:
                self._lore.ways[known], self._lore.memory.settled[known] = ways, 1

    def _lightest_moves(self, state: int) -> list[tuple[int, int]]:
        return [] if self._explorer.search.is_goal(state) else self.distances.lightest_moves(state)

    def _joined(self, moves: list[tuple[int, int]]) -> _Ways:
        """The lowest ranks of a state are made of the lowest ranks of its successors."""
        if not moves:
            return _AT_THE_GOAL
        by_rank: dict[int, _Chain] = {}
        are_all = True
        for number, target in sorted(moves, reverse=True):  # The earliest action has the last word.
            move, rest = self._explorer.packed.moves[number], self._ways[target]
            own = self._ranking.of_move(move)
            are_all &= rest.are_all
            for rank, chain in rest.by_rank.items():
                by_rank[own + rank] = move, chain
        if len(by_rank) <= MOST_TIES:
            return _Ways(by_rank, are_all)
        return _Ways({rank: by_rank[rank] for rank in sorted(by_rank)[:MOST_TIES]}, False)


def _path(chain: _Chain) -> Path:
    moves = []
    while chain:
        move, chain = chain
        moves.append(move)
    return tuple(moves)
