"""Parses one typed line (a requisite, an effect, a cost, a formula) or one Thought's value."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from goap_editor.errors import GoapError, LineError, Span
from goap_editor.language.expressions import Expression, Name, Number, Truth
from goap_editor.language.fixed_point import HIGHEST_COST, THOUSAND
from goap_editor.language.parser import leaf, parse_expression, unexpected
from goap_editor.language.tokens import RESERVED, Token, TokenKind, tokenize
from goap_editor.model.project import Part, Thought
from goap_editor.model.semantics import INT32_RANGE, Comparison, FactType

Literal: TypeAlias = bool | int | str

COST_RANGE = f"A cost lies between 0 and {HIGHEST_COST:,}."

_WITH_EXPONENT = re.compile(r"\s*[+-]?[0-9]+\.?[0-9]*[eE][+-]?[0-9]{1,4}\s*")
_MISSING = {
    Part.COST: "A cost is a number, such as 2.5, or a formula.",
    Part.FORMULA: "The formula is empty.",
}


class Assignment(NamedTuple):
    """An effect: a fact, then `=`, `+=` or `-=`, then what it gets."""

    fact: Name
    sign: str
    amount: Expression


Syntax: TypeAlias = Expression | Assignment


@lru_cache(maxsize=8192)
def parse_line(text: str, part: Part) -> Syntax:
    """Reads a requisite, an effect, a cost or a formula. Raises LineError."""
    if part is Part.COST and _WITH_EXPONENT.fullmatch(text):  # As JSON may write a number.
        text = f"{Decimal(text):f}"
    tokens = tokenize(text)
    if not tokens:
        raise LineError(_MISSING.get(part, "The name of a fact is missing."), Span())
    return _effect(tokens) if part is Part.EFFECTS else parse_expression(tokens)


def try_parse_line(text: str, part: Part) -> Syntax | None:
    try:
        return parse_line(text, part)
    except GoapError:
        return None


def type_of(literal: Literal) -> FactType:
    if isinstance(literal, bool):
        return FactType.FLAG
    return FactType.CHOICE if isinstance(literal, str) else FactType.COUNTER


@lru_cache(maxsize=4096, typed=True)
def parse_value(thought: Thought) -> Literal:
    """Reads a Thought. Text is read as if typed, so "3" is a number and "True" a flag."""
    if isinstance(thought, bool):
        return thought
    if not isinstance(thought, str):
        return whole_number(thought)
    tokens = tokenize(thought)
    if not tokens:
        raise GoapError("The value is empty. Write true, false, a whole number or a name.")
    literal = as_literal(parse_expression(tokens))
    if literal is None or "{" in thought:
        raise GoapError(
            f'"{thought}" is no value. Write true, false, a whole number or a name. '
            "A formula belongs to a computed fact."
        )
    return literal


def as_literal(node: Expression) -> Literal | None:
    """None if there is anything to work out. Raises LineError for a number that no counter has."""
    if isinstance(node, Number):
        whole, fraction = divmod(node.thousandths, THOUSAND)
        try:
            return whole_number(Decimal(node.thousandths) / THOUSAND if fraction else whole)
        except GoapError as error:
            raise LineError(str(error), node.span) from None
    if isinstance(node, Truth):
        return node.holds
    return node.text if isinstance(node, Name) else None


def whole_number(number: int | Decimal) -> int:
    low, high = INT32_RANGE
    if not low <= number <= high:
        raise GoapError(f"{number} is too large. Counters lie between {low:,} and {high:,}.")
    if number != int(number):
        raise GoapError(
            f"{number} is a fraction, and counters hold whole numbers. "
            "Scale it: use 0 to 100 in place of 0 to 1."
        )
    return int(number)


def split_lines(text: str) -> tuple[str, ...]:
    """Several lines typed or pasted at once, parted by commas, semicolons or line breaks."""
    lines = []
    for row in text.splitlines():
        start = brackets = 0
        for token in tokenize(row):
            brackets += (token.text == "(") - (token.text == ")")
            # In `speed = 1,5` the comma belongs to a number, which the parser then explains.
            in_number = row[token.end : token.end + 1].isdigit()
            if token.text in (",", ";") and brackets <= 0 and not in_number:
                lines.append(row[start : token.start])
                start = token.end
        lines.append(row[start:])
    return tuple(line.strip() for line in lines if line.strip())


def _effect(tokens: tuple[Token, ...]) -> Assignment:
    negated = tokens[0].text == "not" and len(tokens) > 1
    first, *rest = tokens[negated:]
    if first.kind is not TokenKind.NAME:
        if first.text in RESERVED:
            raise LineError(
                f'"{first.text}" is a reserved word, so it cannot name a fact.', first.span
            )
        raise LineError(f'Start with the name of a fact, not with "{first.text}".', first.span)
    fact = leaf(first)
    assert isinstance(fact, Name)
    if not rest:
        return Assignment(fact, "=", Truth(not negated, span=first.span))
    sign = rest[0]
    _check_sign(first, sign)
    if negated:
        raise LineError(
            'In an effect, "not" goes before a lone flag, as in "not alive".', tokens[0].span
        )
    if len(rest) == 1:
        raise LineError(f'A value must follow "{sign.text}".', sign.span)
    return Assignment(fact, "=" if sign.text == "==" else sign.text, parse_expression(rest[1:]))


def _check_sign(fact: Token, sign: Token) -> None:
    if sign.text in ("=", "==", "+=", "-="):
        return
    if sign.text in list(Comparison):
        cause = f'"{sign.text}" tests a fact. An effect uses "=", "+=" or "-=".'
    elif sign.text in ("+", "-"):
        cause = f'An effect uses "=", "+=" or "-=". Did you mean "{sign.text}="?'
    elif sign.text == "or":
        cause = 'An effect is certain, so it has no "or". Make an action for each outcome.'
    else:
        raise unexpected(fact, sign)
    raise LineError(cause, sign.span)
