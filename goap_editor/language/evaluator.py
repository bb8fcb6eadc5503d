"""Evaluates an expression. Every result is a whole number of thousandths in 64 bits.

That holds for truth too (0 or 1,000) and for a choice (1,000 times the index of its value).
"""

from collections.abc import Callable, Sequence

from goap_editor.errors import LineError, Span
from goap_editor.language.expressions import (
    Chain,
    Conditional,
    Expression,
    Number,
    Prefix,
    Reading,
    Truth,
    Value,
)
from goap_editor.language.fixed_point import THOUSAND
from goap_editor.model.semantics import Comparison

LARGEST = 2**63 - 1


class CalculationError(LineError):
    """The line is well written, but the present Thoughts give it no proper result."""


def divide(dividend: int, divisor: int) -> int:
    """To the nearest whole number, halves away from zero."""
    size = (2 * abs(dividend) + abs(divisor)) // (2 * abs(divisor))
    return size if (dividend < 0) == (divisor < 0) else -size


_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": lambda left, right: left + right,
    "-": lambda left, right: left - right,
    "*": lambda left, right: divide(left * right, THOUSAND),
    "/": lambda left, right: divide(left * THOUSAND, right),
    "min": min,
    "max": max,
}


def combine(left: int, sign: str, right: int, span: Span) -> int:
    if sign not in _OPERATIONS:
        return THOUSAND * Comparison(sign).between(left, right)
    if sign == "/" and not right:
        raise CalculationError("It divides by zero.", span)
    result = _OPERATIONS[sign](left, right)
    if abs(result) > LARGEST:
        raise CalculationError("It overflows: the result is too large for 64 bits.", span)
    return result


def apply_prefix(sign: str, operand: int) -> int:
    if sign == "not":
        return 0 if operand else THOUSAND
    return abs(operand) if sign == "abs" else -operand


def evaluate(node: Expression, beliefs: Sequence[int]) -> int:
    """`and`, `or` and `if` read no more than they need, so a test can guard a division."""
    match node:
        case Number():
            return node.thousandths
        case Reading():
            return beliefs[node.fact.index] * THOUSAND
        case Truth():
            return node.holds * THOUSAND
        case Value():
            return node.number * THOUSAND
        case Prefix():
            return apply_prefix(node.sign, evaluate(node.operand, beliefs))
        case Conditional():
            return evaluate(node.then if evaluate(node.test, beliefs) else node.otherwise, beliefs)
    assert isinstance(node, Chain), "Only a bound expression has a value."
    return _evaluate_chain(node, beliefs)


def _evaluate_chain(chain: Chain, beliefs: Sequence[int]) -> int:
    result = evaluate(chain.operands[0], beliefs)
    for sign, operand in zip(chain.signs, chain.operands[1:], strict=True):
        if sign not in ("and", "or"):
            result = combine(result, sign, evaluate(operand, beliefs), operand.span)
        elif bool(result) == (sign == "and"):
            result = evaluate(operand, beliefs)
    return result
