"""Writes the export for games: structured JSON with a fixed set of keys and stable bytes."""

from collections.abc import Mapping

from goap_editor.formats.json_text import Spread, SpreadObject, write_json
from goap_editor.model.checking import check
from goap_editor.model.domain import Step, Target
from goap_editor.model.meaning import Comparison, Effect, Fact, Kind, Operation, Requisite
from goap_editor.model.project import Declaration, Domino, Project

FORMAT = "goap-game"
VERSION = 1

COMPARISON_WORDS = {
    Comparison.EQUAL: "equal",
    Comparison.NOT_EQUAL: "notEqual",
    Comparison.LESS: "less",
    Comparison.AT_MOST: "atMost",
    Comparison.GREATER: "greater",
    Comparison.AT_LEAST: "atLeast",
}
OPERATION_WORDS = {Operation.SET: "set", Operation.ADD: "add"}


def write_game(project: Project) -> str:
    """Raises GoapError if the project has mistakes."""
    domain = check(project)
    domain.refuse_mistakes()
    declared = {each.name: each for each in project.declarations}
    dominoes = {domino.key: domino for domino in project.dominoes}
    facts = (
        _fact(fact, declared.get(name, Declaration(name)), domain.start[fact.index])
        for name, fact in domain.facts.items()
    )
    return write_json(
        SpreadObject(
            format=FORMAT,
            version=VERSION,
            name=project.name,
            facts=Spread(facts),
            actions=Spread(_action(i, a, dominoes[a.key]) for i, a in enumerate(domain.actions)),
            goals=Spread(_goal(i, g, dominoes[g.key]) for i, g in enumerate(domain.goals)),
        )
    )


def _fact(fact: Fact, declaration: Declaration, start: int) -> SpreadObject:
    return SpreadObject(
        index=fact.index,
        id=declaration.id or fact.name,
        name=fact.name,
        kind=str(fact.kind),
        values=fact.values,
        pinned=declaration.is_pinned,
        minimum=fact.low,
        maximum=fact.high,
        start=start,
        sensed=declaration.sensed,
    )


def _action(index: int, action: Step, typed: Domino) -> SpreadObject:
    return SpreadObject(
        _identity(index, typed),
        costThousandths=action.cost,
        requisites=Spread(map(_requisite, action.requisites)),
        effects=Spread(map(_effect, action.effects)),
        data=_data(typed.data),
    )


def _goal(index: int, goal: Target, typed: Domino) -> SpreadObject:
    return SpreadObject(
        _identity(index, typed),
        requisites=Spread(map(_requisite, goal.requisites)),
        data=_data(typed.data),
    )


def _identity(index: int, domino: Domino) -> dict[str, object]:
    return {"index": index, "id": domino.id or domino.name, "name": domino.name}


def _requisite(requisite: Requisite) -> dict[str, object]:
    return _line(requisite, {"comparison": COMPARISON_WORDS[requisite.comparison]})


def _effect(effect: Effect) -> dict[str, object]:
    return _line(effect, {"operation": OPERATION_WORDS[effect.operation]})


def _line(line: Requisite | Effect, sign: Mapping[str, object]) -> dict[str, object]:
    fact = line.fact
    return {
        "factIndex": fact.index,
        "factName": fact.name,
        **sign,
        "number": line.number,
        "valueName": "" if fact.kind is Kind.COUNTER else fact.spell(line.number),
    }


def _data(data: Mapping[str, str]) -> Spread:
    return Spread({"key": key, "text": text} for key, text in sorted(data.items()))
