"""Crossing reduction: the order within each column, and the height of each domino in it."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations

from goap_editor.analysis.layout.columns import Columns, Size
from goap_editor.analysis.layout.flow import Pair
from goap_editor.model.project import Key

_SWEEPS = 4
_MOST_PAIRS_SWAPPED = 260
_SWAPPING_ROUNDS = 6


class Rows:
    """`middles` is the answer. No column reaches beyond `height`, about the level 0."""

    def __init__(
        self,
        columns: Columns,
        pulls: Mapping[Pair, float],
        sizes: Mapping[Key, Size],
        gap: float,
        height: float,
    ) -> None:
        self.middles: dict[Key, float] = {}
        self._columns = [list(column) for column in columns]
        self._place = {key: number for number, column in enumerate(columns) for key in column}
        self._sizes, self._gap, self._height = sizes, gap, height
        self._pulls = {(a, b): p for (a, b), p in pulls.items() if {a, b} <= self._place.keys()}
        self._linked: defaultdict[Key, list[tuple[Key, float]]] = defaultdict(list)
        for (a, b), pull in self._pulls.items():
            if span := abs(self._place[a] - self._place[b]):
                self._linked[a].append((b, pull / span))
                self._linked[b].append((a, pull / span))
        for column in self._columns:
            self._stack(column, dict.fromkeys(column, 0.0))
        for _ in range(_SWEEPS):
            self._sweep(reorder=True)
        for _ in range(_SWAPPING_ROUNDS if len(self._pulls) <= _MOST_PAIRS_SWAPPED else 0):
            if not self._swap_neighbours():
                break
            self._sweep(reorder=False)

    def _sweep(self, *, reorder: bool) -> None:
        """The barycentre method: each would like to be level with those that it is linked to."""
        for column in (*self._columns, *reversed(self._columns)):
            wishes = {key: self._wish(key) for key in column}
            if reorder:
                column.sort(key=wishes.__getitem__)
            self._stack(column, wishes)

    def _wish(self, key: Key) -> float:
        total = weights = 0.0
        for other, weight in self._linked.get(key, ()):
            total, weights = total + weight * self.middles[other], weights + weight
        return total / weights if weights else self.middles[key]

    def _swap_neighbours(self) -> bool:
        """Wherever that saves crossings. Returns whether it did."""
        has_gained = False
        for column in self._columns:
            for upper, lower in combinations(range(len(column)), 2):
                if lower - upper <= 2:
                    pair = column[upper], column[lower]
                    before = self._crossings_at(pair)
                    self._exchange(*pair)
                    if self._crossings_at(pair) < before:
                        column[lower], column[upper] = pair
                        has_gained = True
                    else:
                        self._exchange(*pair)
        return has_gained

    def _exchange(self, first: Key, second: Key) -> None:
        self.middles[first], self.middles[second] = self.middles[second], self.middles[first]

    def _crossings_at(self, keys: Collection[Key]) -> float:
        """Of straight lines, each weighed by its pull."""
        place, middles = self._place, self.middles
        lines = [
            (*min(ends), *max(ends), pull, a in keys or b in keys)
            for (a, b), pull in self._pulls.items()
            for ends in [((place[a] + 0.4, middles[a]), (place[b] - 0.4, middles[b]))]
        ]
        total = 0.0
        for x0, y0, x1, y1, pull, _ in (line for line in lines if line[-1]):
            slope = (y1 - y0) / (x1 - x0)
            for u0, v0, u1, v1, other_pull, _ in lines:
                if u0 < x1 and x0 < u1:
                    left, right, other_slope = max(x0, u0), min(x1, u1), (v1 - v0) / (u1 - u0)
                    apart = y0 + slope * (left - x0) - v0 - other_slope * (left - u0)
                    if apart * (apart + (slope - other_slope) * (right - left)) < -1:
                        total += pull * other_pull
        return total

    def _stack(self, column: Sequence[Key], wishes: Mapping[Key, float]) -> None:
        """In this order, as near to the wishes as can be: those that collide move as one."""
        offsets, top = [], 0.0
        for key in column:
            offsets.append(top + self._sizes[key].height / 2)
            top += self._sizes[key].height + self._gap
        blocks: list[tuple[float, int]] = []
        for key, offset in zip(column, offsets, strict=True):
            total, members = wishes[key] - offset, 1
            while blocks and blocks[-1][0] / blocks[-1][1] > total / members:
                above_total, above_members = blocks.pop()
                total, members = total + above_total, members + above_members
            blocks.append((total, members))
        highest, lowest = -self._height / 2, self._height / 2 - (top - self._gap)
        shifts = (max(highest, min(t / n, lowest)) for t, n in blocks for _ in range(n))
        for key, offset, shift in zip(column, offsets, shifts, strict=True):
            self.middles[key] = offset + shift
