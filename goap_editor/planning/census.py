"""Lists alternatives with one A* over a state together with the uses of each action so far.

A way is dropped if it holds all of a listed plan, or all of a way to the same state that is no
heavier. An ordinary search runs ahead of it, to give it nearly exact distances to the goal.
"""

from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from goap_editor.planning.explorer import PIECE, Explorer
from goap_editor.planning.kernel.distances import Distances
from goap_editor.planning.kernel.estimates import DEAD_END
from goap_editor.planning.problem import Move, Path, weight_of
from goap_editor.planning.race import Terrain
from goap_editor.planning.work import Tally, Work

_FIELD_BITS = 32
_BYTES_A_WAY = 320
_LOOKS_A_PIECE = 64


class _Way(NamedTuple):
    state: int
    weight: int
    uses: int
    """A field of bits for each action."""
    move: Move | None = None
    before: "_Way | None" = None


class Census:
    """Iterating gives None after each piece of work, and each plan as soon as it is proved next."""

    def __init__(self, terrain: Terrain, tally: Tally) -> None:
        self.lower_bound = 0
        self._terrain = terrain
        self._tally = tally
        self._queue: list[tuple[int, int, _Way]] = [(0, 0, _Way(0, 0, 0))]
        self._order = count(-1, -1)
        self._units: dict[str, int] = {}
        self._guards = 0
        """The top bit of every field."""
        self._listed: list[int] = []
        self._arrived: defaultdict[int, dict[int, int]] = defaultdict(dict)
        self._successors: dict[int, list[tuple[Move, int, int]]] = {}

    def __iter__(self) -> Iterator[Path | None]:
        packer, guide, menus = self._terrain
        explorer = Explorer((yield from packer.whole(menus)), self._tally, guide, keeps_edges=True)
        self._explorer = explorer
        self._distances = Distances(explorer.search, packer.mask(()))
        yield from self._look_further()
        looks = 0
        while self._queue:
            bound, _, way = heappop(self._queue)
            self.lower_bound = max(self.lower_bound, bound)
            looks += 1 + len(self._arrived[way.state]) // 8
            if self._is_spare(way) or self._push(way, above=bound):
                pass
            elif explorer.search.is_goal(way.state):
                self._listed.append(way.uses)
                yield self._path(way)
            elif explorer.search.was_expanded(way.state):
                looks += self._expand(way)
            else:
                yield from self._look_further()
                self._push(way)
            if looks > _LOOKS_A_PIECE:
                looks = 0
                yield None

    def _look_further(self) -> Work[None]:
        yield from self._explorer.explore(max(4 * PIECE, 2 * self._explorer.search.work))
        yield from self._explorer.teach(self._distances)

    def _push(self, way: _Way, above: int = -1) -> bool:
        """Returns False, and does nothing, if its bound is not above that."""
        cost = self._distances.to_cost[way.state]
        bound = way.weight + weight_of(cost, self._distances.to_steps[way.state])
        if cost < DEAD_END and bound > above:
            heappush(self._queue, (bound, next(self._order), way))
        return cost >= DEAD_END or bound > above

    def _is_spare(self, way: _Way) -> bool:
        # Taking away the other's counts leaves every guard bit standing only if none is higher.
        guards = self._guards
        guarded = way.uses | guards
        return any((guarded - uses) & guards == guards for uses in self._listed) or any(
            (guarded - uses) & guards == guards and weight <= way.weight
            for uses, weight in self._arrived[way.state].items()
        )

    def _expand(self, way: _Way) -> int:
        self._arrived[way.state][way.uses] = way.weight
        if way.state not in self._successors:
            moves = self._explorer.packed.moves
            self._successors[way.state] = [
                (moves[move], self._unit(moves[move]), state)
                for move, state in self._explorer.search.successors(way.state)
            ]
        successors = self._successors[way.state]
        for move, unit, state in successors:
            self._push(_Way(state, way.weight + move.weight, way.uses + unit, move, way))
        self._tally.bytes_held += len(successors) * (_BYTES_A_WAY + 4 * len(self._units))
        return len(successors)

    def _unit(self, move: Move) -> int:
        if move.step is None:
            return 0
        if move.step.name not in self._units:
            self._units[move.step.name] = unit = 1 << _FIELD_BITS * len(self._units)
            self._guards |= unit << _FIELD_BITS - 1
        return self._units[move.step.name]

    def _path(self, way: _Way) -> Path:
        moves = []
        while way.move and way.before:
            moves.append(way.move)
            way = way.before
        return tuple(moves if self._terrain.menus is not None else reversed(moves))
