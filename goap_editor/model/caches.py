"""Where an opened project keeps what has been worked out from it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self, TypeVar

_Cache = TypeVar("_Cache")


class Caches:
    """One cache of each class, such as the `Compiler`. None of them may change a result.

    An edit hands them on to the next version of the project. So they belong to one opened file,
    and are freed with it.
    """

    def __init__(self) -> None:
        self._by_class: dict[type, Any] = {}

    def __reduce__(self) -> tuple[type[Self], tuple[()]]:
        """A project that is pickled, as for another process, leaves its caches behind."""
        return type(self), ()

    @contextmanager
    def borrow(self, cache_class: type[_Cache]) -> Iterator[_Cache]:
        """Another thread gets a new one meanwhile. One that an error interrupts is dropped."""
        cache: _Cache = self._by_class.pop(cache_class, None) or cache_class()
        yield cache
        self._by_class[cache_class] = cache
