"""Reads one typed requisite, effect or value, knowing nothing of the rest of the project."""

from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import TypeAlias

from goap_editor.model.errors import GoapError
from goap_editor.model.meaning import INT32_RANGE, NONE, Comparison, Kind, Operation
from goap_editor.model.project import Number, Part, Thought
from goap_editor.model.tokens import RESERVED, Token, TokenKind, tokenize

Value: TypeAlias = bool | int | str

_COMPARISONS = {"=": Comparison.EQUAL} | {str(each): each for each in Comparison}
_CHANGES = ("+=", "-=")
_CONSTANTS: dict[str, Value] = {"true": True, "false": False, NONE: NONE}


@dataclass(frozen=True, slots=True)
class Statement:
    """A requisite or an effect in standard form, such as `ammo`, `>=`, `1`."""

    fact: str
    sign: Comparison | Operation
    value: Value

    @property
    def is_positive(self) -> bool:
        """Whether it speaks of more rather than less: true, a value, a gain, a lower limit."""
        if self.sign in (Comparison.LESS, Comparison.AT_MOST):
            return False
        if self.sign in (Comparison.GREATER, Comparison.AT_LEAST):
            return True
        something = self.value != NONE if isinstance(self.value, str) else self.value > 0
        return something != (self.sign is Comparison.NOT_EQUAL)


def kind_of(value: Value) -> Kind:
    if isinstance(value, bool):
        return Kind.FLAG
    return Kind.CHOICE if isinstance(value, str) else Kind.COUNTER


@lru_cache(maxsize=65_536)
def parse_line(text: str, half: Part) -> Statement:
    """Raises GoapError with the cause."""
    tokens = tokenize(text)
    negated = bool(tokens) and tokens[0].text == "not"
    fact, *rest = _expect_fact(tokens[1:] if negated else tokens)
    if not rest:
        sign = Comparison.EQUAL if half is Part.REQUISITES else Operation.SET
        return Statement(fact.text, sign, not negated)
    if rest[0].text not in _COMPARISONS and rest[0].text not in _CHANGES:
        raise GoapError(_unexpected(fact, rest[0]))
    if len(rest) == 1:
        raise GoapError(f'A value must follow "{rest[0].text}".')
    read = _requisite if half is Part.REQUISITES else _effect
    return read(fact.text, rest[0].text, _value(rest[1:]), negated)


def try_parse_line(text: str, half: Part) -> Statement | None:
    try:
        return parse_line(text, half)
    except GoapError:
        return None


def parse_value(thought: Thought) -> Value:
    """Reads a Thought. Text is read as if typed, so "3" is a number and "True" a flag."""
    if isinstance(thought, bool):
        return thought
    if not isinstance(thought, str):
        return whole_number(thought)
    tokens = list(tokenize(thought))
    if not tokens:
        raise GoapError("The value is empty. Write true, false, a whole number or a name.")
    return _value(tokens)


def whole_number(number: Number) -> int:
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
        start = 0
        for token in tokenize(row):
            # In `speed = 1,5` the comma belongs to a number, which the parser then explains.
            if token.text in (",", ";") and not row[token.end : token.end + 1].isdigit():
                lines.append(row[start : token.start])
                start = token.end
        lines.append(row[start:])
    return tuple(line.strip() for line in lines if line.strip())


def _expect_fact(tokens: tuple[Token, ...]) -> tuple[Token, ...]:
    if not tokens:
        raise GoapError("The name of a fact is missing.")
    first = tokens[0]
    if first.text in RESERVED:
        raise GoapError(f'"{first.text}" is a reserved word, so it cannot name a fact.')
    if first.kind is not TokenKind.NAME:
        raise GoapError(f'Start with the name of a fact, not with "{first.text}".')
    return tokens


def _value(tokens: list[Token]) -> Value:
    minus = ""
    if tokens[0].text in ("-", "+") and len(tokens) > 1 and tokens[1].kind is TokenKind.NUMBER:
        minus, tokens = tokens[0].text, tokens[1:]
    first = tokens[0]
    if first.kind is TokenKind.SIGN and first.text not in _CONSTANTS:
        raise GoapError(f'"{first.text}" is no value. Write true, false, a number or a name.')
    if len(tokens) > 1:
        raise GoapError(_unexpected(first, tokens[1]))
    if first.kind is TokenKind.NUMBER:
        return whole_number(Decimal(minus + first.text))
    return _CONSTANTS.get(first.text, first.text)


def _unexpected(before: Token, token: Token) -> str:
    if before.kind is TokenKind.NUMBER and token.text == ",":
        return "Write a whole number with no comma in it."
    if token.text in ("and", ",", ";"):
        return f'Put each fact on a line of its own, without "{token.text}".'
    if before.kind is TokenKind.NAME and token.kind is TokenKind.NAME:
        return f'A name cannot hold a space. Did you mean "{before.text}-{token.text}"?'
    if before.kind is TokenKind.NAME and token.kind is TokenKind.NUMBER:
        return f'Put a sign, such as "=", between "{before.text}" and "{token.text}".'
    return f'"{token.text}" cannot follow "{before.text}".'


def _requisite(fact: str, sign: str, value: Value, negated: bool) -> Statement:
    if sign in _CHANGES:
        raise GoapError(f'"{sign}" changes a fact, so it belongs among the effects.')
    comparison = _COMPARISONS[sign]
    if comparison not in (Comparison.EQUAL, Comparison.NOT_EQUAL):
        _expect_number(sign, value)
    if negated:
        comparison = comparison.opposite
    if isinstance(value, bool) and comparison is Comparison.NOT_EQUAL:
        return Statement(fact, Comparison.EQUAL, not value)
    return Statement(fact, comparison, value)


def _effect(fact: str, sign: str, value: Value, negated: bool) -> Statement:
    if negated:
        raise GoapError('In an effect, "not" goes before a lone flag, as in "not alive".')
    if sign in _CHANGES:
        amount = _expect_number(sign, value)
        return Statement(fact, Operation.ADD, whole_number(amount if sign == "+=" else -amount))
    if _COMPARISONS[sign] is not Comparison.EQUAL:
        raise GoapError(f'"{sign}" tests a fact. An effect uses "=", "+=" or "-=".')
    return Statement(fact, Operation.SET, value)


def _expect_number(sign: str, value: Value) -> int:
    if isinstance(value, bool | str):
        raise GoapError(f'A whole number must follow "{sign}".')
    return value
