"""The limit on the memory that a search may hold."""

import math

_LARGEST_LIMIT = 350_000_000
_LEAST_LIMIT = 40_000_000
_BYTES_AN_ACTION = 7000


class MemoryBudget:
    """Bytes are counted as tables grow, not measured, so every run stops at the same point."""

    def __init__(self, limit: float = math.inf, whole: "MemoryBudget | None" = None) -> None:
        self.states = 0
        self.bytes_held = 0
        self._limit = limit
        self._whole = whole

    def __del__(self) -> None:
        self.add(-self.bytes_held)

    @property
    def fullness(self) -> float:
        """How much of the limit all shares together have used."""
        return self._whole.fullness if self._whole else self.bytes_held / self._limit

    def share(self) -> "MemoryBudget":
        """Its bytes count here too, for as long as it lives."""
        return MemoryBudget(whole=self)

    def add(self, size: int, states: int = 0) -> None:
        self.bytes_held += size
        self.states += states
        if self._whole:
            self._whole.add(size, states)


def limit_for(actions: int) -> int:
    """Bytes for a search's tables. With Python, the window and the project, that makes 500 MB."""
    return max(_LEAST_LIMIT, _LARGEST_LIMIT - _BYTES_AN_ACTION * actions)
