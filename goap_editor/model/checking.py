"""Turns a project as typed into its domain, noting each mistake on the way."""

from collections.abc import Iterator
from contextlib import contextmanager

from goap_editor.model.costs import parse_cost
from goap_editor.model.domain import Domain, Mistake, Step, Target
from goap_editor.model.errors import GoapError
from goap_editor.model.facts import FactTable, Use, check_pins
from goap_editor.model.identity import describe, identity_mistakes
from goap_editor.model.language import Statement, Value, parse_line, parse_value
from goap_editor.model.meaning import Beliefs, Comparison, Effect, Operation, Requisite
from goap_editor.model.project import (
    Action,
    Declaration,
    Domino,
    Part,
    Place,
    Project,
    placed_lines,
)
from goap_editor.model.tokens import name_problem


def check(project: Project) -> Domain:
    """Never fails. Disabled actions are left out, and so are their mistakes."""
    return _Checker(project).domain()


class _Checker:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._mistakes = list(identity_mistakes(project))
        self._statements: dict[Place, Statement] = {}
        self._thoughts: dict[str, Value] = {}
        self._requisites: dict[Place, Requisite] = {}
        self._effects: dict[Place, Effect] = {}
        self._table = FactTable(self._declarations(), [*self._line_uses(), *self._thought_uses()])

    def domain(self) -> Domain:
        actions = tuple(self._step(each) for each in self._project.actions if not each.disabled)
        goals = tuple(Target(g.key, g.name, self._lines(g)[0]) for g in self._project.goals)
        start = self._start()
        return Domain(
            facts=self._table.facts,
            start=start,
            actions=actions,
            goals=goals,
            requisites=self._requisites,
            effects=self._effects,
            mistakes=tuple(self._mistakes),
        )

    @contextmanager
    def _noting(self, place: Place, where: str) -> Iterator[None]:
        try:
            yield
        except GoapError as error:
            self._mistakes.append(Mistake(place, where[0].upper() + where[1:], str(error)))

    def _declarations(self) -> Iterator[Declaration]:
        for declaration in self._project.declarations:
            # A fact with bad pins stays in the table, so that it can be found and mended.
            usable = declaration.unpinned()
            place = Place(declaration.name, Part.DECLARATION)
            with self._noting(place, f'fact "{declaration.name}"'):
                _check_fact_name(declaration.name)
                check_pins(declaration)
                usable = declaration
            yield usable

    def _line_uses(self) -> Iterator[Use]:
        for domino in self._project.active_dominoes:
            for place, text in placed_lines(domino):
                where = _describe_line(domino, place, text)
                with self._noting(place, where):
                    statement = self._statements[place] = parse_line(text, place.part)
                    yield Use(statement.fact, statement.value, where)

    def _thought_uses(self) -> Iterator[Use]:
        for name, thought in self._project.thoughts.items():
            with self._noting(Place(name, Part.THOUGHT), f'Thought "{name}"'):
                _check_fact_name(name)
                self._thoughts[name] = parse_value(thought)
                yield Use(name, self._thoughts[name], "its Thought")

    def _start(self) -> Beliefs:
        start = [fact.blank for fact in self._table.facts.values()]
        for name, value in self._thoughts.items():
            with self._noting(Place(name, Part.THOUGHT), f'Thought "{name}"'):
                number = self._table.number_for(name, value, must_fit=True)
                start[self._table.facts[name].index] = number
        return tuple(start)

    def _step(self, action: Action) -> Step:
        cost = 0
        with self._noting(
            Place(action.key, Part.COST), f'{describe(action)}, cost "{action.cost}"'
        ):
            cost = parse_cost(action.cost)
        return Step(action.key, action.name, cost, *self._lines(action))

    def _lines(self, domino: Domino) -> tuple[tuple[Requisite, ...], tuple[Effect, ...]]:
        requisites: list[Requisite] = []
        effects: dict[str, Effect] = {}
        for place, text in placed_lines(domino):
            if (statement := self._statements.get(place)) is None:
                continue
            name, sign = statement.fact, statement.sign
            fact = self._table.facts[name]
            with self._noting(place, _describe_line(domino, place, text)):
                must_fit = sign is Operation.SET
                number = self._table.number_for(name, statement.value, must_fit=must_fit)
                if isinstance(sign, Comparison):
                    self._requisites[place] = Requisite(fact, sign, number)
                    requisites.append(self._requisites[place])
                elif name in effects:
                    raise GoapError(
                        f'"{effects[name]}" changes "{name}" too. '
                        "Effects happen at once, so keep one for each fact."
                    )
                else:
                    self._effects[place] = effects[name] = Effect(fact, sign, number)
        return tuple(requisites), tuple(effects.values())


def _check_fact_name(name: str) -> None:
    if problem := name_problem(name):
        raise GoapError(problem)


def _describe_line(domino: Domino, place: Place, text: str) -> str:
    return f'{describe(domino)}, {place.part.removesuffix("s")} "{text}"'
