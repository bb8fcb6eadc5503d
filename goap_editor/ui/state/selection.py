"""What the designer has picked, and what they are pointing at."""

from collections.abc import Collection, Iterable, Mapping

from PySide6.QtCore import QObject, Signal

from goap_editor.analysis.fact_usage import Role, roles_around_fact, roles_around_line
from goap_editor.model.groups import folded_away, groups_of
from goap_editor.model.project import Domino, Key, Part, Place
from goap_editor.ui.state.document import Document


class Selection(QObject):
    """Some dominoes and notes, one fact or one scenario."""

    changed = Signal()
    spotlight_changed = Signal()
    going_to = Signal(object)
    """Carries a Place, before it is selected."""
    reveal_requested = Signal(object)
    """Carries a Place, after it is selected."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.keys: frozenset[Key] = frozenset()
        self.fact: str | None = None
        self.scenario: Key | None = None
        self.pointed_at: Place | str | None = None
        self.spotlight: Mapping[Place, Role] = {}
        self._document = document
        document.changed.connect(self._forget_the_missing)
        document.opened.connect(self.clear)

    @property
    def domino(self) -> Domino | None:
        """The selected domino, if there is just one."""
        return self._document.project.find(min(self.keys)) if len(self.keys) == 1 else None

    @property
    def whole_groups(self) -> dict[str, frozenset[Key]]:
        """Those of which every domino on show is selected. Each has its hidden dominoes too."""
        groups = groups_of(self._document.project) if self.keys else {}
        hidden = self._document.hidden
        return {
            name: keys
            for name, keys in groups.items()
            if keys & self.keys and keys - hidden <= self.keys
        }

    @property
    def group(self) -> str:
        """The group that the selected dominoes make up, if they do."""
        hidden, groups = self._document.hidden, self.whole_groups
        return next((name for name, keys in groups.items() if keys - hidden == self.keys), "")

    @property
    def carried(self) -> frozenset[Key]:
        """What a move takes along: a group that is selected brings its hidden dominoes."""
        return self.keys.union(*self.whole_groups.values())

    def select(self, keys: Iterable[Key]) -> None:
        self._move_to(self._as_shown(keys), None)

    def select_fact(self, name: str) -> None:
        self._move_to(frozenset(), name)

    def select_scenario(self, key: Key) -> None:
        self._move_to(frozenset(), None, key)

    def clear(self) -> None:
        self.select(())

    def go_to(self, place: Place) -> None:
        self._bring_out(place)
        if isinstance(place.owner, str):
            self.select_fact(place.owner)
        elif place.owner is not None and place.part is Part.SCENARIO:
            self.select_scenario(place.owner)
        elif domino := self._document.project.find(place.owner):
            self._move_to(frozenset([domino.key]), None)  # Even inside a collapsed group.
            if domino.group in self._document.project.collapsed:
                self._document.status_message.emit(
                    f'"{domino.name}" is in "{domino.group}". C expands it.'
                )
        self.reveal_requested.emit(place)

    def go_to_all(self, keys: Collection[Key]) -> None:
        self._bring_out(place := Place(min(set(keys) - self._document.hidden or keys), Part.NAME))
        self.select(keys)
        self.reveal_requested.emit(place)

    def point_at(self, subject: Place | str | None) -> None:
        """A line of a domino, a fact, or nothing."""
        if subject == self.pointed_at:
            return
        domain, self.pointed_at = self._document.domain, subject
        if isinstance(subject, Place):
            self.spotlight = roles_around_line(domain, subject)
        else:
            self.spotlight = roles_around_fact(domain, subject) if subject else {}
        self.spotlight_changed.emit()

    def _bring_out(self, place: Place) -> None:
        self.going_to.emit(place)
        if place.owner in self._document.hidden:
            self._document.focus_on(self._document.project.kind, alone=False)

    def _as_shown(self, keys: Iterable[Key]) -> frozenset[Key]:
        """A collapsed group is selected whole, and what is hidden not at all."""
        keys, folded = frozenset(keys), folded_away(self._document.project)
        names = {folded[key] for key in keys if key in folded}
        return keys.union(k for k, name in folded.items() if name in names) - self._document.hidden

    def _move_to(self, keys: frozenset[Key], fact: str | None, scenario: Key | None = None) -> None:
        if (keys, fact, scenario) != (self.keys, self.fact, self.scenario):
            self._document.commit_typing()  # It belongs to what was selected until now.
            self.keys, self.fact, self.scenario = keys, fact, scenario
            self.changed.emit()

    def _forget_the_missing(self) -> None:
        self.point_at(None)
        keys = frozenset(key for key in self.keys if key in self._document.project.positions)
        keys = self._as_shown(keys) if len(keys) > 1 else keys - self._document.hidden
        fact = self.fact if self.fact in self._document.domain.facts else None
        scenario = self.scenario if self._document.project.scenario(self.scenario) else None
        if (keys, fact, scenario) != (self.keys, self.fact, self.scenario):
            self.keys, self.fact, self.scenario = keys, fact, scenario
            self.changed.emit()
