"""Compares JSON with what a script expects of it. A later release may add keys."""

from dataclasses import dataclass
from types import UnionType

NUMBER = int | float


@dataclass
class Each:
    """A list that is not empty, and whose items all have this shape."""

    shape: object


def assert_fits(value, shape, place="the answer"):
    """A shape is a type, a value, `Each`, or a dict or a list of shapes."""
    trouble = f"{place} is {value!r}, which does not fit {shape}"
    if isinstance(shape, dict):
        assert isinstance(value, dict), trouble
        for key, inner in shape.items():
            assert key in value, f"{place} has no key {key!r}"
            assert_fits(value[key], inner, f"{place}[{key!r}]")
    elif isinstance(shape, Each | list):
        assert isinstance(value, list), trouble
        shapes = shape if isinstance(shape, list) else [shape.shape] * max(len(value), 1)
        assert len(value) == len(shapes), trouble
        for at, inner in enumerate(shapes):
            assert_fits(value[at], inner, f"{place}[{at}]")
    elif isinstance(shape, type | UnionType):
        # To Python True is an int, but not to a reader of JSON.
        assert type(value) in getattr(shape, "__args__", [shape]), trouble
    else:
        assert (value, isinstance(value, bool)) == (shape, isinstance(shape, bool)), trouble
