"""Which facts get a row, and in which order."""

from collections.abc import Sequence
from itertools import chain, islice
from typing import NamedTuple

from goap_editor.analysis.tuning import tuning_constants
from goap_editor.compiler.domain import Domain
from goap_editor.model.project import Project

MOST_ROWS = 100
"""Each is several widgets, so a thousand would take seconds."""
_ROWS_KEPT_FOR_TUNING = 25


class Listing(NamedTuple):
    state: list[str]
    tuning: list[str]
    left_out: int
    """How many more facts pass the filter."""


class FactList:
    """The facts of one version of the project that pass one filter."""

    def __init__(self, project: Project, domain: Domain, typed: str) -> None:
        self.by_index = list(domain.facts)
        self._marks = project.marks
        self._tuning = tuning_constants(project, domain)
        self._wanted = typed.strip().casefold()
        found = sorted(filter(self._passes, domain.facts), key=self._rank)
        tuning = [name for name in found if name in self._tuning][:_ROWS_KEPT_FOR_TUNING]
        self._count = len(found)
        self._usual = [*tuning, *found[:MOST_ROWS]]

    def listing(self, urgent: Sequence[str]) -> Listing:
        """Where not all facts can have a row, the `urgent` ones push others out."""
        names = dict.fromkeys(chain(filter(self._passes, urgent), self._usual))
        shown = sorted(islice(names, MOST_ROWS), key=self._rank)
        return Listing(
            [name for name in shown if name not in self._tuning],
            [name for name in shown if name in self._tuning],
            self._count - len(shown),
        )

    def _passes(self, name: str) -> bool:
        return self._wanted in name.casefold()

    def _rank(self, name: str) -> tuple[bool, int]:
        """By marks, so that a row stays where it is as facts are added and renamed."""
        return name.casefold() != self._wanted, self._marks[name]
