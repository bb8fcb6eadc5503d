"""What the designer has picked, and what they are pointing at."""

from collections.abc import Collection, Iterable, Mapping

from PySide6.QtCore import QObject, Signal

from goap_editor.analysis.roles import Role, roles_around_fact, roles_around_line
from goap_editor.model.groups import folded_away, groups_of
from goap_editor.model.project import Domino, Key, Part, Place
from goap_editor.ui.document import Document
from goap_editor.ui.folding import fold


class Selection(QObject):
    """Some dominoes and notes, one fact or one scenario."""

    changed = Signal()
    spotlight_changed = Signal()
    going_to = Signal(object)
    """Carries a Place, before it is selected."""
    wanted_in_view = Signal(object)
    """Carries a Place, after it is selected."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.keys: frozenset[Key] = frozenset()
        self.fact: str | None = None
        self.scenario: Key | None = None
        self.spotlight: Mapping[Place, Role] = {}
        self._document = document
        document.changed.connect(self._forget_the_missing)
        document.opened.connect(self.clear)

    @property
    def domino(self) -> Domino | None:
        """The selected domino, if there is just one."""
        return self._document.project.find(min(self.keys)) if len(self.keys) == 1 else None

    @property
    def group(self) -> str:
        """The group that the selected dominoes make up, if they do."""
        groups = groups_of(self._document.project) if self.keys else {}
        hidden = self._document.hidden
        return next((name for name, keys in groups.items() if keys - hidden == self.keys), "")

    def select(self, keys: Iterable[Key]) -> None:
        self._move_to(self._as_shown(keys), None)

    def select_fact(self, name: str) -> None:
        self._move_to(frozenset(), name)

    def select_scenario(self, key: Key) -> None:
        self._move_to(frozenset(), None, key)

    def clear(self) -> None:
        self.select(())

    def go_to(self, place: Place) -> None:
        self.going_to.emit(place)
        if isinstance(place.owner, str):
            self.select_fact(place.owner)
        elif place.owner is not None and place.part is Part.SCENARIO:
            self.select_scenario(place.owner)
        elif domino := self._document.project.find(place.owner):
            if domino.key in self._document.hidden:
                self._document.focus_on(self._document.project.kind, alone=False)
            fold(self._document, [domino.group], False)
            self.select([domino.key])
        self.wanted_in_view.emit(place)

    def go_to_all(self, keys: Collection[Key]) -> None:
        """A group stays collapsed if it is."""
        self.going_to.emit(place := Place(min(keys), Part.NAME))
        self.select(keys)
        self.wanted_in_view.emit(place)

    def point_at(self, subject: Place | str | None) -> None:
        """A line of a domino, a fact, or nothing."""
        domain = self._document.domain
        if isinstance(subject, Place):
            spotlight = roles_around_line(domain, subject)
        else:
            spotlight = roles_around_fact(domain, subject) if subject else {}
        if spotlight != self.spotlight:
            self.spotlight = spotlight
            self.spotlight_changed.emit()

    def _as_shown(self, keys: Iterable[Key]) -> frozenset[Key]:
        """A collapsed group is selected whole, and what is hidden not at all."""
        keys, folded = frozenset(keys), folded_away(self._document.project)
        names = {folded[key] for key in keys if key in folded}
        return keys.union(k for k, name in folded.items() if name in names) - self._document.hidden

    def _move_to(self, keys: frozenset[Key], fact: str | None, scenario: Key | None = None) -> None:
        if (keys, fact, scenario) != (self.keys, self.fact, self.scenario):
            self._document.take_in_typing()  # It belongs to what was selected until now.
            self.keys, self.fact, self.scenario = keys, fact, scenario
            self.changed.emit()

    def _forget_the_missing(self) -> None:
        self.point_at(None)
        keys = self._as_shown(key for key in self.keys if key in self._document.project.positions)
        fact = self.fact if self.fact in self._document.domain.facts else None
        scenario = self.scenario if self._document.project.scenario(self.scenario) else None
        if (keys, fact, scenario) != (self.keys, self.fact, self.scenario):
            self.keys, self.fact, self.scenario = keys, fact, scenario
            self.changed.emit()
