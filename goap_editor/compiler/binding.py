"""Name resolution: says whether each name in a line is a flag, a counter, a choice or a value.

One walk serves all who need to know. Each brings a `Binder`, and gets the tree back with what the
binder made of each name.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import NamedTuple

from goap_editor.errors import GoapError, LineError
from goap_editor.language.expressions import (
    Chain,
    Conditional,
    Expression,
    Name,
    Number,
    Prefix,
    Rank,
    Truth,
    rank_of,
    spell,
)
from goap_editor.language.statements import Assignment, Syntax
from goap_editor.model.meaning import NONE, Comparison, Kind
from goap_editor.model.project import Part

_WANTED = {
    Kind.FLAG: 'is a number, but a test is needed here. Compare it, as in "{} > 0".',
    Kind.COUNTER: 'is a test, but a number is needed here. Write "1 if {} else 0".',
    Kind.CHOICE: "cannot be a value of a choice.",
}


class Binder(ABC):
    @abstractmethod
    def kind(self, fact: str) -> Kind | None: ...

    @abstractmethod
    def fact(self, name: Name, kind: Kind) -> Expression: ...

    @abstractmethod
    def value(self, fact: Name, value: Name) -> Expression: ...

    def line(self, syntax: Syntax, part: Part) -> tuple[Expression, ...]:
        """An assignment gives its fact and its amount; any other line gives one expression."""
        if not isinstance(syntax, Assignment):
            return (self.bind(syntax, Kind.COUNTER if part is Part.COST else Kind.FLAG),)
        if part is Part.FORMULA and self.kind(syntax.fact.text) is Kind.FLAG:
            kind = shape_of(syntax.amount) or Kind.FLAG
            return self.bind(syntax.fact, kind), self.bind(syntax.amount, kind)
        if isinstance(syntax.amount, Truth) and syntax.sign == "=":  # Most effects.
            return self.fact(syntax.fact, Kind.FLAG), syntax.amount
        if syntax.sign == "=":
            return self._sides(syntax.fact, syntax.amount)
        return self.bind(syntax.fact, Kind.COUNTER), self.bind(syntax.amount, Kind.COUNTER)

    def bind(self, node: Expression, kind: Kind, choice: Name | None = None) -> Expression:
        """With `choice`, the node must come to one of that fact's values."""
        if isinstance(node, Name):
            if choice is None and node.text == NONE:
                raise LineError('"none" is a value of a choice, as in "at == none".', node.span)
            return self.value(choice, node) if choice else self.fact(node, kind)
        if isinstance(node, Conditional):
            then = self.bind(node.then, kind, choice)
            test = self.bind(node.test, Kind.FLAG)
            return Conditional(then, test, self.bind(node.otherwise, kind, choice), span=node.span)
        if shape_of(node) is not kind:
            text = spell(node)
            raise LineError(f'"{text}" {_WANTED[kind].format(text)}', node.span)
        if isinstance(node, Prefix):
            return Prefix(node.sign, self.bind(node.operand, kind), span=node.span)
        if isinstance(node, Chain):
            return Chain(self._operands(node, kind), node.signs, span=node.span)
        return node

    def _operands(self, chain: Chain, kind: Kind) -> tuple[Expression, ...]:
        if chain.signs[0] in (Comparison.EQUAL, Comparison.NOT_EQUAL):
            left, right = chain.operands
            if _is_none(left):
                return self._sides(right, left)[::-1]
            return self._sides(left, right)
        kind = Kind.COUNTER if rank_of(chain) is Rank.COMPARISON else kind
        return tuple([self.bind(operand, kind) for operand in chain.operands])

    def _sides(self, left: Expression, right: Expression) -> tuple[Expression, ...]:
        """After `=`, `==` or `!=`, a lone name is a value, unless the left fact is a counter."""
        kind = shape_of(left) or shape_of(right)
        if (
            kind is None
            and isinstance(left, Name)
            and (_is_none(right) or self.kind(left.text) is not Kind.COUNTER)
        ):
            return self.bind(left, Kind.CHOICE), self.bind(right, Kind.CHOICE, left)
        return self.bind(left, kind or Kind.COUNTER), self.bind(right, kind or Kind.COUNTER)


def _is_none(node: Expression) -> bool:
    return isinstance(node, Name) and node.text == NONE


def shape_of(node: Expression) -> Kind | None:
    """Whether it is a test or a number, if that shows without knowing the facts."""
    if isinstance(node, Name):
        return None
    if isinstance(node, Conditional):
        return shape_of(node.then) or shape_of(node.otherwise)
    if isinstance(node, Number | Truth):
        return Kind.COUNTER if isinstance(node, Number) else Kind.FLAG
    return Kind.FLAG if rank_of(node) <= Rank.COMPARISON else Kind.COUNTER


class Mention(NamedTuple):
    name: Name
    kind: Kind
    choice: Name | None = None
    """Given if the name is a value of this fact."""


def mentions(syntax: Syntax, part: Part, kinds: Mapping[str, Kind]) -> list[Mention]:
    """From left to right, up to the first mistake."""
    recorder = _Recorder(kinds)
    try:
        recorder.line(syntax, part)
    except GoapError:
        return recorder.found
    return recorder.found


class _Recorder(Binder):
    def __init__(self, kinds: Mapping[str, Kind]) -> None:
        self.found: list[Mention] = []
        self._kinds = kinds

    def kind(self, fact: str) -> Kind | None:
        return self._kinds.get(fact)

    def fact(self, name: Name, kind: Kind) -> Expression:
        self.found.append(Mention(name, kind))
        return name

    def value(self, fact: Name, value: Name) -> Expression:
        self.found.append(Mention(value, Kind.CHOICE, fact))
        return value
