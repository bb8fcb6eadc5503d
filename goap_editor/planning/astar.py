"""A*: the lightest plan, with an optional limit on how often each move may be used."""

from collections.abc import Mapping
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple, TypeAlias

from goap_editor.model.meaning import all_hold, beliefs_after
from goap_editor.planning.hmax import HMax
from goap_editor.planning.problem import Problem
from goap_editor.planning.work import Tally, Work

Path: TypeAlias = tuple[int, ...]
"""Moves in order, by their numbers in the problem."""

Limits: TypeAlias = Mapping[int, int]
"""How many uses some of the moves are allowed."""

_State: TypeAlias = tuple[int, ...]
"""The Beliefs, followed by the uses left of each limited move."""

_BYTES_A_STATE = 450
_BYTES_A_VALUE = 8


class _Arrival(NamedTuple):
    weight: int
    previous: _State | None
    move: int


class AStar:
    def __init__(self, problem: Problem, hmax: HMax, limits: Limits, tally: Tally) -> None:
        self.lower_bound = 0
        """No plan is lighter than this. It rises as the search goes on."""
        self._problem = problem
        self._hmax = hmax
        self._limits = limits
        self._slots = {move: len(problem.start) + slot for slot, move in enumerate(limits)}
        self._limited = [
            (n, self._slots[move.use]) for n, move in enumerate(problem.moves) if move.use in limits
        ]
        self._tally = tally
        self._bytes_a_state = _BYTES_A_STATE + _BYTES_A_VALUE * (len(problem.start) + len(limits))
        self._arrivals: dict[_State, _Arrival] = {}
        self._frontier: list[tuple[int, int, int, _State]] = []
        self._order = count()

    def run(self) -> Work[Path | None]:
        """The lightest plan, or None when it is proved that there is none."""
        self._reach((*self._problem.start, *self._limits.values()), _Arrival(0, None, -1))
        while self._frontier:
            bound, estimate, _, state = heappop(self._frontier)
            weight = self._arrivals[state].weight
            if bound - estimate > weight:
                continue  # A lighter way here has been found since.
            self.lower_bound = max(self.lower_bound, bound)
            if all_hold(self._problem.goal, state):
                return self._path_to(state)
            yield from self._expand(state, weight)
        return None

    def release(self) -> None:
        self._tally.bytes_held -= len(self._arrivals) * self._bytes_a_state
        self._arrivals.clear()
        self._frontier.clear()

    def _expand(self, state: _State, weight: int) -> Work[None]:
        for number, move in enumerate(self._problem.moves):
            slot = self._slots.get(move.use)
            if (slot is not None and not state[slot]) or not all_hold(move.requisites, state):
                continue
            after = beliefs_after(move.effects, state)
            if after == state:
                continue
            if slot is not None:
                after = (*after[:slot], after[slot] - 1, *after[slot + 1 :])
            known = self._arrivals.get(after)
            if known is None or weight + move.weight < known.weight:
                self._reach(after, _Arrival(weight + move.weight, state, number))
                yield
        yield

    def _reach(self, state: _State, arrival: _Arrival) -> None:
        if state not in self._arrivals:
            self._tally.states += 1
            self._tally.bytes_held += self._bytes_a_state
        self._arrivals[state] = arrival
        used_up = [move for move, slot in self._limited if not state[slot]]
        estimate = self._hmax.estimate(state, used_up)
        if estimate is not None:
            # Ties go to the state nearer the goal, then to the older one, so every run agrees.
            entry = (arrival.weight + estimate, estimate, next(self._order), state)
            heappush(self._frontier, entry)

    def _path_to(self, state: _State) -> Path:
        moves = []
        arrival = self._arrivals[state]
        while arrival.previous is not None:
            moves.append(arrival.move)
            arrival = self._arrivals[arrival.previous]
        return tuple(reversed(moves))
