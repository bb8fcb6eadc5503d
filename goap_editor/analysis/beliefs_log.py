"""The Beliefs at each moment of a run, kept as what each step changed.

Whole Beliefs for each moment would take as much room as the steps times the facts.
"""

from array import array
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import Any, overload

from goap_editor.model.semantics import Beliefs


class BeliefsLog(Sequence[Beliefs]):
    """Moment 0 is the start, and moment n comes after step n."""

    def __init__(self, start: Beliefs) -> None:
        self.now = list(start)
        """At the last moment. Not to be changed from outside."""
        self._start = start
        self._last = 0
        self._changes: dict[int, tuple[array[int], array[int]]] = {}
        """For each fact that has changed: at which moments, and to which values."""
        self._kept = 0, start

    def __len__(self) -> int:
        return self._last + 1

    @overload
    def __getitem__(self, moment: int) -> Beliefs: ...
    @overload
    def __getitem__(self, moment: slice) -> list[Beliefs]: ...
    def __getitem__(self, moment: int | slice) -> Beliefs | list[Beliefs]:
        if isinstance(moment, slice):
            return [self[each] for each in range(len(self))[moment]]
        moment = range(len(self))[moment]
        if moment != self._kept[0]:
            values = self.now.copy()
            for index in self._changes if moment < self._last else ():
                values[index] = self.value(index, moment)
            self._kept = moment, tuple(values)
        return self._kept[1]

    def value(self, index: int, moment: int) -> int:
        moments, values = self._changes.get(index, ((), ()))
        changes = bisect_right(moments, moment)
        return values[changes - 1] if changes else self._start[index]

    def view(self, moment: int) -> Sequence[int]:
        """Takes no time to make, where indexing takes as long as there are facts."""
        return _Moment(self, moment)

    def add_step(self, written: Mapping[int, int]) -> None:
        self._last += 1
        for index, value in written.items():
            if value != self.now[index]:
                self.now[index] = value
                if index not in self._changes:
                    self._changes[index] = array("i"), array("q")
                self._changes[index][0].append(self._last)
                self._changes[index][1].append(value)

    def go_back_to(self, moment: int) -> None:
        for index, (moments, values) in self._changes.items():
            self.now[index] = self.value(index, moment)
            kept = bisect_right(moments, moment)
            del moments[kept:], values[kept:]
        self._last, self._kept = min(moment, self._last), (0, self._start)


class _Moment(Sequence[int]):
    def __init__(self, log: BeliefsLog, moment: int) -> None:
        self._log = log
        self._moment = moment

    def __len__(self) -> int:
        return len(self._log.now)

    def __getitem__(self, index: Any) -> Any:
        return self._log.value(index, self._moment)
