"""Long computations are generators that yield after each small piece of work.

That is all it takes to pause, resume and drop them, with no threads.
"""

from collections.abc import Generator
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

_Result = TypeVar("_Result")
Work: TypeAlias = Generator[None, None, _Result]


@dataclass(slots=True)
class Tally:
    """What all the searches for one question have used, counted rather than measured."""

    states: int = 0
    bytes_held: int = 0
