"""Long computations are generators that yield after each small piece of work.

That is all it takes to pause, resume and drop them, and to let several take turns, with no
threads. Since turns are counted in pieces and never in seconds, every run finds the same plan.
"""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
Work: TypeAlias = Generator[None, None, _Result]

_BATCH = 32


@dataclass(slots=True)
class Tally:
    """What all the searches for one question have used, counted rather than measured."""

    states: int = 0
    bytes_held: int = 0


class Task(Generic[_Result]):
    """Work that is advanced by hand, and keeps its result."""

    result: _Result

    def __init__(self, work: Work[_Result]) -> None:
        self.is_done = False
        self._work = work

    def step(self) -> bool:
        """Returns whether it is done."""
        try:
            next(self._work)
        except StopIteration as stop:
            self.result, self.is_done = stop.value, True
        return self.is_done

    def drop(self) -> None:
        self._work.close()


def batches(items: Sequence[_Item]) -> Iterator[Sequence[_Item]]:
    """Each is about one piece of work, where a little is done with every item."""
    return (items[at : at + _BATCH] for at in range(0, len(items), _BATCH))
