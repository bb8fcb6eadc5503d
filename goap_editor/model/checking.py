"""Turns a project as typed into its domain, noting each mistake on the way."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from goap_editor.errors import GoapError
from goap_editor.gc_control import without_collecting
from goap_editor.language.expressions import Expression, Number, Reading
from goap_editor.language.statements import Assignment
from goap_editor.model.compiling import (
    Trouble,
    check_cost,
    compile_change,
    compile_condition,
    costs_where,
)
from goap_editor.model.domain import Change, Condition, Domain, Filling, Step, Target
from goap_editor.model.formulas import Formulas
from goap_editor.model.identity import identity_mistakes
from goap_editor.model.kinds import focused
from goap_editor.model.life import LifeChecker
from goap_editor.model.lines import Draft, Line
from goap_editor.model.meaning import Fact, Requisite
from goap_editor.model.memo import Meaning
from goap_editor.model.mistakes import Mistakes
from goap_editor.model.project import Action, AgentKind, Goal, Part, Place, Project, is_for
from goap_editor.model.reading import read, read_thoughts, too_many
from goap_editor.model.splitting import all_of
from goap_editor.model.templates import MOST_ACTIONS

_NO_COST = Number(0)


class _Parts(NamedTuple):
    """The lines of a draft that could be understood."""

    conditions: dict[Place, Condition]
    changes: dict[Place, Change]
    cost: Expression
    troubles: dict[Place, GoapError]


def check(project: Project, kept_open: Collection[str] = ()) -> Domain:
    """Never fails. Disabled actions are left out, and so are their mistakes.

    Tests of the fixed facts in `kept_open` stay tests, so that the steps hold whatever their
    Thoughts are. Nothing may calculate with those facts.
    """
    with without_collecting():
        return _Checker(project, kept_open).domain()


def check_every_kind(project: Project) -> Domain:
    """For the first kind of agent whose Thoughts make a mistake, or else for the last."""
    for kind in project.agents or [AgentKind("")]:
        if (domain := check(focused(project, kind.name))).mistakes:
            break
    return domain


class _Checker:
    def __init__(self, project: Project, kept_open: Collection[str]) -> None:
        self._project = project
        self._mistakes = Mistakes()
        thoughts = read_thoughts(project, self._mistakes)
        self._reader = read(project, thoughts)
        self._mistakes.by_place |= self._reader.mistakes.by_place
        self._formulas = Formulas(
            self._reader, thoughts, self._writers(), self._mistakes, kept_open
        )
        self._meanings: dict[Line, tuple[Meaning | None, Trouble]] = {}
        self._memo = self._reader.memo
        self._memo.catch_up(self._moving_facts(), self._reader.lines)
        dominoes = project.dominoes if project.focus else ()
        self._foreign = {domino.key for domino in dominoes if not is_for(domino, project.kind)}
        self._step_count = 0
        self._is_too_large = False

    def domain(self) -> Domain:
        drafts, facts = self._reader.drafts, self._reader.table.facts
        actions = tuple(self._filling(d) for d in drafts if isinstance(d.domino, Action))
        goals = tuple(self._target(d) for d in drafts if isinstance(d.domino, Goal))
        life = LifeChecker(self._project, self._reader, self._formulas, self._mistakes).life(
            actions
        )
        others: tuple[Filling | Target, ...] = ()
        if self._foreign:
            everything: tuple[Filling | Target, ...] = (*actions, *goals)
            others = tuple(each for each in everything if each.key in self._foreign)
            actions = tuple(each for each in actions if each.key not in self._foreign)
            goals = tuple(each for each in goals if each.key not in self._foreign)
        return Domain(
            facts=facts,
            start=self._formulas.start,
            computed=self._formulas.computed,
            actions=actions,
            goals=goals,
            others=others,
            life=life,
            mistakes=(
                *identity_mistakes(self._project, drafts, facts),
                *self._mistakes.by_place.values(),
            ),
        )

    def _writers(self) -> dict[int, str]:
        facts = self._reader.table.facts
        return {
            facts[line.mentions[0].name.text].index: line.first_owner.filled_name
            for line in reversed(self._reader.lines)
            if line.part is Part.EFFECTS and line.mentions
        }

    def _moving_facts(self) -> dict[str, Fact]:
        """A fixed fact is worked into a line, and a computed one may read fixed ones."""
        changers, formulas = self._formulas.changers, self._reader.formulas
        facts = self._reader.table.facts.items()
        return {name: f for name, f in facts if f.index in changers and name not in formulas}

    def _target(self, draft: Draft) -> Target:
        conditions, _, _, troubles = self._sorted_out(draft)
        if draft.domino.key not in self._foreign:
            self._note_all(draft, troubles)
        return Target(draft.domino.key, draft.name, conditions)

    def _filling(self, draft: Draft) -> Filling:
        is_idle = self._is_too_large or draft.domino.key in self._foreign
        filling = None if is_idle else self._memo.filling_of(draft)
        if filling is None:
            mistakes = len(self._mistakes.by_place)
            parts = self._sorted_out(draft)
            steps = () if is_idle else self._steps(draft, parts)
            filling = Filling(draft.domino.key, draft.name, draft.arguments, *parts[:3], steps)
            if steps and len(self._mistakes.by_place) == mistakes:
                self._memo.note_filling(draft, filling)
        self._step_count += 0 if is_idle else len(filling.steps) or 1
        if self._step_count > MOST_ACTIONS and not self._is_too_large:
            return filling._replace(steps=self._refuse(draft, too_many()))
        return filling

    def _steps(self, draft: Draft, parts: _Parts) -> tuple[Step, ...]:
        key, name = draft.domino.key, draft.name
        conditions, changes, cost, troubles = parts
        try:
            given = all_of([c.cases for place, c in conditions.items() if place not in troubles])
        except GoapError as error:
            return self._refuse(draft, error)
        if given and troubles:
            self._note_all(draft, troubles)
        try:
            costs = costs_where(cost, given, self._formulas)
        except GoapError as error:
            self._note_all(draft, {Place(key, Part.COST): error})
            return ()
        effects = tuple([change.effect for change in changes.values()])
        steps = [
            Step(
                key,
                name,
                price,
                case if len(case) < 2 else tuple(sorted(case, key=_by_fact)),
                effects,
            )
            for price, cases in costs.items()
            for case in cases
        ]
        return tuple(steps)

    def _refuse(self, draft: Draft, error: GoapError) -> tuple[Step, ...]:
        """No further action is split, so that the refusal comes at once."""
        self._is_too_large = True
        self._mistakes.note(Place(draft.domino.key, Part.NAME), str(draft.owner), error)
        return ()

    def _sorted_out(self, draft: Draft) -> _Parts:
        conditions: dict[Place, Condition] = {}
        changes: dict[Place, Change] = {}
        troubles: dict[Place, GoapError] = {}
        cost: Expression = _NO_COST
        for place, line in draft.lines:
            meaning, trouble = self._understand(line)
            if isinstance(meaning, Condition):
                conditions[place] = meaning
            elif isinstance(meaning, Change):
                if clash := changes and _clash(meaning, changes):
                    self._note_all(draft, {place: clash})
                else:
                    changes[place] = meaning
            elif meaning is not None:
                cost = meaning
            if trouble and meaning is None:
                self._note_all(draft, {place: trouble})
            elif trouble:
                troubles[place] = trouble
        return _Parts(_plain_first(conditions), changes, cost, troubles)

    def _understand(self, line: Line) -> tuple[Meaning | None, Trouble]:
        if (lasting := self._memo.meaning_of(line)) is not None:
            return lasting, None
        if line not in self._meanings:
            try:
                meaning, trouble = self._meanings[line] = self._meaning(line)
            except GoapError as error:
                self._meanings[line] = None, error
            else:
                if trouble is None:
                    self._memo.note_line(line, meaning, self._reader.bound(line))
        return self._meanings[line]

    def _meaning(self, line: Line) -> tuple[Meaning, Trouble]:
        first, *rest = self._reader.bound(line)
        if isinstance(line.syntax, Assignment):
            assert isinstance(first, Reading)
            return compile_change(first, line.syntax.sign, rest[0], self._formulas)
        if line.part is Part.COST:
            check_cost(first, self._formulas)
            return first, None
        return compile_condition(line.text, first, self._formulas)

    def _note_all(self, draft: Draft, errors: Mapping[Place, GoapError]) -> None:
        for place, error in errors.items():
            if place not in self._mistakes.by_place:
                self._mistakes.note(place, dict(draft.lines)[place].where(draft.owner), error)


def _clash(change: Change, earlier: Mapping[Place, Change]) -> GoapError | None:
    fact = change.effect.fact
    for _, other in earlier.values():
        if other.fact is fact:
            return GoapError(
                f'"{other}" changes "{fact.name}" too. '
                "Effects happen at once, so keep one for each fact."
            )
    return None


def _plain_first(conditions: dict[Place, Condition]) -> dict[Place, Condition]:
    """The order of a game export, so that ties between plans fall the same way there."""
    if len(conditions) < 2 or all(line.plain_test for line in conditions.values()):
        return conditions
    return dict(sorted(conditions.items(), key=lambda pair: pair[1].plain_test is None))


def _by_fact(test: Requisite) -> tuple[int, str, int]:
    return test.fact.index, test.comparison, test.number
