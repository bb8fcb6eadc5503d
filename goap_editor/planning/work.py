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

    def advance(self, pieces: int) -> Work[None]:
        """Does nothing once it is done."""
        try:
            for _ in range(0 if self.is_done else pieces):
                yield next(self._work)
        except StopIteration as stop:
            self.result, self.is_done = stop.value, True


def batches(items: Sequence[_Item], size: int = 32) -> Iterator[Sequence[_Item]]:
    """Each is about one piece of work, where a little is done with every item."""
    return (items[at : at + size] for at in range(0, len(items), size))
