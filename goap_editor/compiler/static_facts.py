"""The rule that lets every expression compile away: only static facts are calculated with.

A fact is static if no action changes it. The manual calls such a fact fixed.
"""

from collections.abc import Mapping
from typing import TypeAlias

from goap_editor.errors import LineError
from goap_editor.language.expressions import (
    Chain,
    Expression,
    Reading,
    parts_of,
    rank_of,
    readings,
    spell,
)
from goap_editor.language.operators import Rank
from goap_editor.model.semantics import Comparison, FactType

Changers: TypeAlias = Mapping[int, str]
"""For each fact that is not fixed, by index: the name of an action that changes it."""

_INVERSES = {"+": "-", "-": "+", "*": "/", "/": "*"}


def check_tests(node: Expression, changers: Changers, test: Chain | None = None) -> None:
    """A counter that changes may only stand alone on one side of a comparison."""
    if _is_changing_number(node, changers):
        assert isinstance(node, Reading)
        raise _refusal(node, changers, _advice(test, node, changers))
    parts = list(parts_of(node))
    if isinstance(node, Chain) and rank_of(node) is Rank.COMPARISON:
        test = node
        if tested := next((part for part in parts if _is_changing_number(part, changers)), None):
            parts = [part for part in parts if part is not tested]
    for part in parts:
        check_tests(part, changers, test)


def check_amount(fact: Reading, amount: Expression, changers: Changers) -> None:
    for reading in readings(amount):
        if reading.fact.index in changers:
            advice = "An amount takes fixed facts only. Make an action for each case."
            if (shift := _shift(amount, fact)) is not None:
                advice = f'Write "{fact.fact.name} {shift[0]}= {spell(shift[1])}".'
            raise _refusal(reading, changers, advice)


def _is_changing_number(node: Expression, changers: Changers) -> bool:
    return (
        isinstance(node, Reading)
        and node.fact.type is not FactType.FLAG
        and node.fact.index in changers
    )


def _refusal(reading: Reading, changers: Changers, advice: str) -> LineError:
    fact = reading.fact
    return LineError(
        f'"{changers[fact.index]}" changes "{fact.name}", so it cannot be calculated with. '
        + advice,
        reading.span,
    )


def _shift(node: Expression, reading: Reading) -> tuple[str, Expression] | None:
    """For `gold - price`: the minus, and `price`."""
    match node:
        case Chain(operands=(first, amount), signs=("+" | "-" as sign,)) if first == reading:
            return sign, amount
    return None


def _advice(test: Chain | None, reading: Reading, changers: Changers) -> str:
    name = reading.fact.name
    if test is None:
        return f'Test it instead, as in "1 if {name} >= 3 else 4".'
    if sum(_is_changing_number(each, changers) for each in readings(test)) > 1:
        return (
            f'Two facts that change cannot be compared. Test each by itself, as in "{name} >= 3".'
        )
    (left, right), sign = test.operands, Comparison(test.signs[0])
    if reading in readings(right):
        left, right, sign = right, left, sign.mirrored
    example = f"{name} {sign} 3"
    match left:
        case Chain(operands=(first, amount), signs=(operation,)) if first == reading:
            if operation in _INVERSES:
                example = f"{name} {sign} {spell(Chain((right, amount), (_INVERSES[operation],)))}"
    return f'Put it alone on one side of the test, as in "{example}".'
