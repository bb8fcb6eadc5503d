"""Writes the export for games: structured JSON with a fixed set of keys and stable bytes."""

from collections.abc import Mapping

from goap_editor.formats.json_text import Spread, SpreadObject, write_json
from goap_editor.formats.postfix import COMPARISON_WORDS, write_terms
from goap_editor.model.checking import check
from goap_editor.model.domain import Change, Filling, Target
from goap_editor.model.expressions import Expression, Number, is_literal, spell
from goap_editor.model.meaning import Effect, Fact, Kind, Operation, Requisite
from goap_editor.model.project import Declaration, Project

FORMAT = "goap-game"
VERSION = 1

NO_EXPRESSION = -1
OPERATION_WORDS = {Operation.SET: "set", Operation.ADD: "add"}


def write_game(project: Project) -> str:
    """Raises GoapError if the project has mistakes."""
    return write_json(_Writer(project).top())


class _Writer:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._domain = check(project)
        self._domain.refuse_mistakes()
        self._declared = {each.name: each for each in project.declarations}
        self._typed = {domino.key: domino for domino in project.dominoes}
        self._expressions: dict[Expression, int] = {}

    def top(self) -> SpreadObject:
        domain = self._domain
        return SpreadObject(
            format=FORMAT,
            version=VERSION,
            name=self._project.name,
            facts=Spread(map(self._fact, domain.facts.values())),
            formulaOrder=[computed.fact.index for computed in domain.computed.values()],
            actions=Spread(self._action(*each) for each in enumerate(domain.actions)),
            goals=Spread(self._goal(*each) for each in enumerate(domain.goals)),
            expressions=Spread(
                SpreadObject(index=index, text=spell(node), terms=Spread(write_terms(node)))
                for node, index in self._expressions.items()
            ),
        )

    def _index(self, expression: Expression) -> int:
        return self._expressions.setdefault(expression, len(self._expressions))

    def _fact(self, fact: Fact) -> SpreadObject:
        declaration = self._declared.get(fact.name, Declaration(fact.name))
        computed = self._domain.computed.get(fact.name)
        return SpreadObject(
            index=fact.index,
            id=declaration.id or fact.name,
            name=fact.name,
            kind=str(fact.kind),
            values=fact.values,
            pinned=declaration.is_pinned,
            minimum=fact.low,
            maximum=fact.high,
            start=self._domain.start[fact.index],
            sensed=declaration.sensed,
            formulaIndex=self._index(computed.formula) if computed else NO_EXPRESSION,
            follows=bool(computed and computed.follows),
            overridden=bool(computed) and fact.name in self._project.thoughts,
        )

    def _action(self, index: int, action: Filling) -> SpreadObject:
        cost = action.cost
        return SpreadObject(
            self._identity(index, action),
            arguments=_pairs(action.arguments),
            costThousandths=cost.thousandths if isinstance(cost, Number) else 0,
            costIndex=NO_EXPRESSION if isinstance(cost, Number) else self._index(cost),
            **self._requisites(action),
            effects=Spread(map(self._effect, action.changes.values())),
            data=_pairs(self._typed[action.key].data),
        )

    def _goal(self, index: int, goal: Target) -> SpreadObject:
        return SpreadObject(
            self._identity(index, goal),
            **self._requisites(goal),
            data=_pairs(self._typed[goal.key].data),
        )

    def _identity(self, index: int, domino: Filling | Target) -> dict[str, object]:
        typed = self._typed[domino.key]
        return {"index": index, "id": typed.id or typed.name, "name": domino.name}

    def _requisites(self, domino: Filling | Target) -> dict[str, object]:
        lines = [(line, line.plain_test) for line in domino.conditions.values()]
        return {
            "requisites": Spread(
                _line(test, {"comparison": COMPARISON_WORDS[test.comparison]})
                for _, test in lines
                if test
            ),
            "conditionIndexes": [self._index(line.formula) for line, test in lines if not test],
        }

    def _effect(self, change: Change) -> dict[str, object]:
        amount, effect = change
        return {
            **_line(effect, {"operation": OPERATION_WORDS[effect.operation]}),
            "amountIndex": NO_EXPRESSION if is_literal(amount) else self._index(amount),
        }


def _line(line: Requisite | Effect, sign: Mapping[str, object]) -> dict[str, object]:
    fact = line.fact
    return {
        "factIndex": fact.index,
        "factName": fact.name,
        **sign,
        "number": line.number,
        "valueName": "" if fact.kind is Kind.COUNTER else fact.spell(line.number),
    }


def _pairs(texts: Mapping[str, str]) -> Spread:
    return Spread({"key": key, "text": text} for key, text in sorted(texts.items()))
