"""Collects mistakes while a project is compiled: the first at each place."""

from collections.abc import Iterator
from contextlib import contextmanager

from goap_editor.compiler.domain import Mistake
from goap_editor.errors import GoapError, LineError
from goap_editor.model.project import Place


class Mistakes:
    def __init__(self) -> None:
        self.by_place: dict[Place, Mistake] = {}

    def note(self, place: Place, where: str, error: GoapError) -> None:
        span = error.span if isinstance(error, LineError) else None
        mistake = Mistake(place, where[0].upper() + where[1:], str(error), span=span)
        self.by_place.setdefault(place, mistake)

    @contextmanager
    def noting(self, place: Place, where: str) -> Iterator[None]:
        try:
            yield
        except GoapError as error:
            self.note(place, where, error)
