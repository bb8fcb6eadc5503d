"""The one holder of the current project, with its file and its undo history."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from goap_editor.analysis.findings.finding import sort_out
from goap_editor.analysis.findings.misreadings import misreadings
from goap_editor.analysis.links import Wiring
from goap_editor.compiler.compile import compile_project
from goap_editor.compiler.domain import Domain
from goap_editor.edits.fact_marks import with_marks
from goap_editor.model.agent_kinds import focused
from goap_editor.model.project import Key, Project, is_for
from goap_editor.ui.state.change import Change, Version, are_alike, change_between

_MANY_ACTIONS = 300


class Document(QObject):
    invalidated = Signal(Change)
    """Comes first, for caches to note what is stale. Its slots must not edit, or emit signals."""
    domain_changed = Signal()
    """The meaning changed, so plans are out of date. `changed` follows."""
    changed = Signal(Change)
    """Comes last. If a slot changes the document again, later slots hear of that change first."""
    opened = Signal()
    """Another project took this one's place. It follows `changed`."""
    file_changed = Signal()
    """The path changed, or whether there is anything to save."""
    commit_requested = Signal()
    status_message = Signal(str)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.project = Project()
        self.is_open = False
        """False while the window shows its welcome."""
        self.shows_one_kind = False
        self.irrelevant: frozenset[Key] = frozenset()
        """What does not matter to the goal, while the canvas shows only what does."""
        self.path: Path | None = None
        self.domain = compile_project(self.project)
        self.wiring = Wiring(self.domain, {})
        self.quick_findings = misreadings(self.project, self.domain)
        self.findings = self.quick_findings
        """Those of the quick ones that are not dismissed."""
        self._last_compiled = self.project, self.domain
        self.history = QUndoStack(self)
        self.history.cleanChanged.connect(self.file_changed)

    @property
    def is_modified(self) -> bool:
        return not self.history.isClean()

    @property
    def is_large(self) -> bool:
        """So large that work which is otherwise done at once would be felt."""
        return len(self.project.actions) > _MANY_ACTIONS

    @property
    def hidden(self) -> set[Key]:
        """While the canvas shows only one kind of agent, or what matters to one goal."""
        dominoes = self.project.dominoes if self.shows_one_kind else ()
        foreign = {domino.key for domino in dominoes if not is_for(domino, self.project.kind)}
        return foreign | self.irrelevant

    def focus_on(self, kind: str, *, alone: bool | None = None) -> None:
        """It changes what is seen and planned for, not the project, so it is no step of history."""
        self.commit_typing()
        self.shows_one_kind = self.shows_one_kind if alone is None else alone
        self.show(focused(self.project, kind))

    def hide_irrelevant(self, keys: frozenset[Key]) -> None:
        self.irrelevant = keys
        self.changed.emit(Change())

    def open(self, project: Project, path: Path | None) -> None:
        self.path, self.is_open = path, True
        self.irrelevant = frozenset()
        self.history.clear()
        project, self.shows_one_kind = _in_focus(project), False
        self.show(with_marks(project, self._domain_of(project)))
        self.opened.emit()
        self.file_changed.emit()

    def mark_saved(self, path: Path) -> None:
        self.path = path
        self.history.setClean()
        self.file_changed.emit()

    def edit(
        self, label: str, change: Callable[[Project], Project], *, merge_key: object = None
    ) -> None:
        """Makes one step of history. Consecutive edits with an equal `merge_key` share one."""
        after = _in_focus(change(self.project))
        after = with_marks(after, self._domain_of(after))
        if not are_alike(after, self.project):
            self.history.push(_Edit(self, label, after, merge_key))

    def undo(self) -> None:
        """Ending the typing may itself withdraw a domino, and that is undoing enough."""
        before = self.history.index()
        self.commit_typing()
        if self.history.index() >= before:
            self.history.undo()

    def retract(self) -> None:
        """Undoes the last edit and forgets it."""
        last = self.history.command(self.history.index() - 1)
        last.undo()
        last.setObsolete(True)
        self.history.undo()  # For an obsolete command, this only removes it.

    def commit_typing(self) -> None:
        """Makes every field commit the text that is being typed in it."""
        self.commit_requested.emit()

    def show(self, project: Project) -> None:
        """For the history and the focus alone; everything else goes through `edit`."""
        before = Version(self.project, self.domain, self.findings)
        self.project = project
        if not are_alike(project.without_layout, before.project.without_layout):
            self.domain = self._domain_of(project)
            self.quick_findings = misreadings(project, self.domain)
            self.findings, _ = sort_out(project, self.quick_findings)
        change = change_between(before, Version(project, self.domain, self.findings))
        if change.affects_domain or project.wires != before.project.wires:
            self.wiring = Wiring(self.domain, project.wires)
        self.invalidated.emit(change)
        if change.affects_domain:
            self.domain_changed.emit()
        self.changed.emit(change)

    def _domain_of(self, project: Project) -> Domain:
        last, domain = self._last_compiled
        if not are_alike(replace(project.without_layout, marks=last.marks), last.without_layout):
            self._last_compiled = project, (domain := compile_project(project))
        return domain


def _in_focus(project: Project) -> Project:
    """If there are kinds of agent, one of them always is."""
    return focused(project, project.kind or next((kind.name for kind in project.agents), ""))


class _Edit(QUndoCommand):
    def __init__(self, document: Document, label: str, after: Project, merge_key: object) -> None:
        super().__init__(label)
        self._document = document
        self._before = document.project
        self._after = after
        self._merge_key = merge_key

    def redo(self) -> None:
        self._document.show(self._after)

    def undo(self) -> None:
        self._document.show(self._before)

    def id(self) -> int:
        return -1 if self._merge_key is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Edit) or other._merge_key != self._merge_key:
            return False
        self._after = other._after
        self.setObsolete(are_alike(self._after, self._before))
        return True
