"""The exceptions for bad input."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from goap_editor.wording import did_you_mean

_Found = TypeVar("_Found")


class GoapError(Exception):
    """Bad input. The message names the place and the cause, in a designer's words."""


class Span(NamedTuple):
    """A stretch of typed text."""

    start: int = 0
    end: int = 0


class LineError(GoapError):
    """It knows where in the typed line the trouble lies."""

    def __init__(self, cause: str, span: Span) -> None:
        super().__init__(cause)
        self.span = span


def look_up(noun: str, known: Mapping[str, _Found], name: str) -> _Found:
    if name not in known:
        raise GoapError(f'There is no {noun} "{name}".{did_you_mean(str(name), known)}')
    return known[name]
