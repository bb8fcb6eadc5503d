"""Turns a project as typed into its domain, noting each mistake on the way."""

from collections.abc import Iterator

from goap_editor.model.compiling import (
    Trouble,
    check_cost,
    compile_change,
    compile_condition,
    costs_where,
)
from goap_editor.model.domain import Change, Condition, Domain, Filling, Step, Target
from goap_editor.model.errors import GoapError
from goap_editor.model.expressions import Expression, Number, Reading
from goap_editor.model.formulas import Formulas
from goap_editor.model.identity import identity_mistakes
from goap_editor.model.language import Assignment
from goap_editor.model.lines import Draft, Line, describe_line
from goap_editor.model.meaning import Requisite
from goap_editor.model.mistakes import Mistakes
from goap_editor.model.project import Action, Goal, Part, Place, Project
from goap_editor.model.reading import Reader, too_many
from goap_editor.model.splitting import all_of
from goap_editor.model.templates import MOST_ACTIONS

_Meaning = Condition | Change | Expression


def check(project: Project) -> Domain:
    """Never fails. Disabled actions are left out, and so are their mistakes."""
    return _Checker(project).domain()


class _Checker:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._mistakes = Mistakes()
        self._reader = Reader(project, self._mistakes)
        self._formulas = Formulas(self._reader, self._writers(), self._mistakes)
        self._meanings: dict[Line, tuple[_Meaning | None, Trouble]] = {}
        self._step_count = 0

    def domain(self) -> Domain:
        drafts, facts = self._reader.drafts, self._reader.table.facts
        actions = tuple(self._filling(d) for d in drafts if isinstance(d.domino, Action))
        goals = tuple(self._target(d) for d in drafts if isinstance(d.domino, Goal))
        return Domain(
            facts=facts,
            start=self._formulas.start,
            computed=self._formulas.computed,
            actions=actions,
            goals=goals,
            mistakes=(
                *identity_mistakes(self._project, drafts, facts),
                *self._mistakes.by_place.values(),
            ),
        )

    def _writers(self) -> dict[int, str]:
        writers: dict[int, str] = {}
        for draft in self._reader.drafts:
            for _, line in draft.lines:
                if line.part is Part.EFFECTS and line.mentions:
                    fact = self._reader.table.facts[line.mentions[0].name.text]
                    writers.setdefault(fact.index, draft.name)
        return writers

    def _target(self, draft: Draft) -> Target:
        conditions = {p: m for p, m in self._understood(draft) if isinstance(m, Condition)}
        self._note_troubles(draft)
        return Target(draft.domino.key, draft.name, _plain_first(conditions))

    def _filling(self, draft: Draft) -> Filling:
        conditions: dict[Place, Condition] = {}
        changes: dict[Place, Change] = {}
        cost: Expression = Number(0)
        for place, meaning in self._understood(draft):
            if isinstance(meaning, Condition):
                conditions[place] = meaning
            elif isinstance(meaning, Change):
                if self._is_only_change(draft, place, meaning, changes):
                    changes[place] = meaning
            else:
                cost = meaning
        filling = Filling(
            draft.domino.key,
            draft.name,
            draft.arguments,
            _plain_first(conditions),
            changes,
            cost,
            (),
        )
        return filling._replace(steps=self._steps(draft, filling))

    def _steps(self, draft: Draft, filling: Filling) -> tuple[Step, ...]:
        if self._step_count > MOST_ACTIONS:
            return ()
        troubled = [place for place, line in draft.lines if self._meanings[line][1]]
        whole = Place(filling.key, Part.NAME)
        try:
            given = all_of(c.cases for p, c in filling.conditions.items() if p not in troubled)
        except GoapError as error:
            self._mistakes.note(whole, draft.describe(), error)
            self._step_count += MOST_ACTIONS + 1
            return ()
        if given and troubled:
            self._note_troubles(draft)
        try:
            costs = costs_where(filling.cost, given, self._formulas)
        except GoapError as error:
            self._note(draft, Place(filling.key, Part.COST), error)
            return ()
        effects = tuple([change.effect for change in filling.changes.values()])
        steps = tuple(
            Step(filling.key, filling.name, cost, tuple(sorted(case, key=_by_fact)), effects)
            for cost, cases in costs.items()
            for case in cases
        )
        self._step_count += len(steps) or 1
        if self._step_count > MOST_ACTIONS:
            self._mistakes.note(whole, draft.describe(), too_many())
        return steps

    def _understood(self, draft: Draft) -> Iterator[tuple[Place, _Meaning]]:
        for place, line in draft.lines:
            if line not in self._meanings:
                try:
                    self._meanings[line] = self._meaning(line)
                except GoapError as error:
                    self._meanings[line] = None, error
            meaning, trouble = self._meanings[line]
            if meaning is not None:
                yield place, meaning
            elif trouble:
                self._note(draft, place, trouble)

    def _meaning(self, line: Line) -> tuple[_Meaning, Trouble]:
        if isinstance(line.syntax, GoapError):
            raise line.syntax
        first, *rest = self._reader.table.line(line.syntax, line.part)
        if isinstance(line.syntax, Assignment):
            assert isinstance(first, Reading)
            return compile_change(first, line.syntax.sign, rest[0], self._formulas)
        if line.part is Part.COST:
            check_cost(first, self._formulas)
            return first, None
        return compile_condition(line.text, first, self._formulas)

    def _is_only_change(
        self, draft: Draft, place: Place, change: Change, earlier: dict[Place, Change]
    ) -> bool:
        fact = change.effect.fact
        for other in earlier.values():
            if other.effect.fact is fact:
                cause = (
                    f'"{other.effect}" changes "{fact.name}" too. '
                    "Effects happen at once, so keep one for each fact."
                )
                self._note(draft, place, GoapError(cause))
                return False
        return True

    def _note_troubles(self, draft: Draft) -> None:
        for place, line in draft.lines:
            if trouble := self._meanings[line][1]:
                self._note(draft, place, trouble)

    def _note(self, draft: Draft, place: Place, error: GoapError) -> None:
        if place not in self._mistakes.by_place:
            text = dict(draft.lines)[place].text
            self._mistakes.note(place, describe_line(draft.describe(), place.part, text), error)


def _plain_first(conditions: dict[Place, Condition]) -> dict[Place, Condition]:
    """The order of a game export, so that ties between plans fall the same way there."""
    return dict(sorted(conditions.items(), key=lambda pair: pair[1].plain_test is None))


def _by_fact(test: Requisite) -> tuple[int, str, int]:
    return test.fact.index, test.comparison, test.number
