"""Lists alternatives with one A* over a state together with the uses of each action so far.

A way is dropped if it holds all of a listed plan, or all of a way to the same state that is no
heavier. An ordinary search runs ahead of it, to give it nearly exact distances to the goal.
"""

from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import TypeAlias

from goap_editor.planning.explorer import PIECE, Explorer
from goap_editor.planning.kernel.distances import Distances
from goap_editor.planning.kernel.estimates import DEAD_END
from goap_editor.planning.memory_budget import MemoryBudget
from goap_editor.planning.problem import Move, Path, weight_of
from goap_editor.planning.race import Terrain
from goap_editor.work import Work

_GROWTH = 1.5
_FIELD_BITS = 32
_BYTES_A_WAY = 500
_BYTES_AN_EXIT = 170
_LOOKS_A_PIECE = 100


# Plain tuples of numbers, which the garbage collector stops tracking. Others would make it pause.
_Way: TypeAlias = tuple[int, int, int, int, "_Way | None"]
"""A state; the weight so far; the uses, in a field of bits for each action; how it was reached."""
_Exits: TypeAlias = tuple[tuple[int, int, int, int, int], ...]
"""Best first: the least still to pay, and the move with its target, weight and unit of uses."""
_Entry: TypeAlias = tuple[int, int, _Way, _Exits, int]
"""A bound, an order and a way. With exits, it stands for going on by each from this number."""


class Census:
    """Iterating gives None after each piece of work, and each plan as soon as it is proved next."""

    def __init__(self, terrain: Terrain, budget: MemoryBudget) -> None:
        self.lower_bound = 0
        self._terrain = terrain
        self._budget = budget.share()
        self._queue: list[_Entry] = []
        self._looks = 0
        self._order = count(-1, -1)
        self._units: dict[str, int] = {}
        self._guards = 0
        """The top bit of every field."""
        self._listed: list[int] = []
        self._arrived: defaultdict[int, dict[int, int]] = defaultdict(dict)
        self._exits: dict[int, _Exits] = {}

    def __iter__(self) -> Iterator[Path | None]:
        packer, ladder, guide, menus = self._terrain
        packed = yield from packer.whole(menus)
        self._explorer = Explorer(
            packed, self._budget, ladder.guide if ladder else guide, keeps_edges=True
        )
        self._distances = Distances(self._explorer.search, packer.mask(()))
        yield from self._look_further()
        self._push(0, (0, 0, 0, -1, None))
        while self._queue:
            bound, _, way, exits, number = heappop(self._queue)
            self.lower_bound = max(self.lower_bound, bound)
            if exits:
                self._push_exits(way, exits, number + 1)
                _, move, state, weight, unit = exits[number]
                way = state, way[1] + weight, way[2] + unit, move, way
            if not self._is_spare(*way[:3]):
                yield from self._visit(way, bound)
            self._looks += 4
            if self._looks > _LOOKS_A_PIECE:
                self._looks = 0
                yield None

    def _visit(self, way: _Way, bound: int) -> Iterator[Path | None]:
        state, weight, uses, _, _ = way
        search, rest = self._explorer.search, self._rest(state)
        if rest is None:
            return
        if weight + rest > bound:  # The distances have improved since it was queued.
            self._push(weight + rest, way)
        elif search.is_goal(state):
            self._listed.append(uses)
            yield self._path(way)
        elif search.was_expanded(state):
            self._arrived[state][uses] = weight
            self._budget.add(_BYTES_A_WAY + 4 * len(self._units))
            self._push_exits(way, self._exits_from(state), 0)
        else:
            yield from self._look_further()
            self._push(bound, way)

    def _look_further(self) -> Work[None]:
        work = max(4 * PIECE, int(_GROWTH * self._explorer.search.work))
        if self._terrain.ladder:
            yield from self._terrain.ladder.widen(work)
        yield from self._explorer.explore(work)
        yield from self._explorer.teach(self._distances)
        self._to_cost = memoryview(self._distances.to_cost)
        self._to_steps = memoryview(self._distances.to_steps)

    def _rest(self, state: int) -> int | None:
        cost = self._to_cost[state]
        return weight_of(cost, self._to_steps[state]) if cost < DEAD_END else None

    def _push(self, bound: int, way: _Way, exits: _Exits = (), first: int = 0) -> None:
        heappush(self._queue, (bound, next(self._order), way, exits, first))

    def _push_exits(self, way: _Way, exits: _Exits, first: int) -> None:
        """Only the best is queued. The next follows when that is taken."""
        if first < len(exits):
            self._push(way[1] + exits[first][0], way, exits, first)

    def _is_spare(self, state: int, weight: int, uses: int) -> bool:
        # Taking away the other's counts leaves every guard bit standing only if none is higher.
        guards, arrived = self._guards, self._arrived[state]
        guarded = uses | guards
        if arrived.get(uses, weight + 1) <= weight:
            return True
        self._looks += len(arrived) // 8
        for other, its_weight in arrived.items():
            if its_weight <= weight and (guarded - other) & guards == guards:
                return True
        return guards in [(guarded - other) & guards for other in self._listed]

    def _exits_from(self, state: int) -> _Exits:
        if state not in self._exits:
            moves = self._explorer.packed.moves
            exits = [
                (
                    moves[move].weight + rest,
                    move,
                    target,
                    moves[move].weight,
                    self._unit(moves[move]),
                )
                for move, target in self._explorer.search.successors(state)
                if (rest := self._rest(target)) is not None
            ]
            self._exits[state] = tuple(sorted(exits))
            self._looks += len(exits)
            self._budget.add(_BYTES_AN_EXIT * len(exits))
        return self._exits[state]

    def _unit(self, move: Move) -> int:
        if (step := move.step) is None:
            return 0
        if step.name not in self._units:
            self._units[step.name] = unit = 1 << _FIELD_BITS * len(self._units)
            self._guards |= unit << _FIELD_BITS - 1
        return self._units[step.name]

    def _path(self, way: _Way) -> Path:
        moves = []
        while (before := way[4]) is not None:
            moves.append(self._explorer.packed.moves[way[3]])
            way = before
        return tuple(moves if self._terrain.menus is not None else reversed(moves))
