"""Spares long computations the garbage collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_collecting() -> Iterator[None]:
    """For work that makes no cycles. Looking for them in a large project doubles its time."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()


def collect_seldom() -> None:
    """For the window. A full collection stops it for a quarter of a second in a large project."""
    gc.set_threshold(50_000, 2, 200)
