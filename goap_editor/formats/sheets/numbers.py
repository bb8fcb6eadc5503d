"""Numbers as people write them: with decimal commas, and with marks between thousands."""

import re

from goap_editor.errors import GoapError

_GROUPED = re.compile(r"[1-9][0-9]{0,2}([ ,.'])[0-9]{3}(\1[0-9]{3})*((?!\1)[.,][0-9]+)?")
_UNCLEAR = re.compile(r"(?<![\w.,])[1-9][0-9]{0,2}([.,])([0-9]{3})(?![0-9]|[.,][0-9])")
_WITH_COMMAS = re.compile(r"\b[0-9]+(,[0-9]+)+")
_DECIMAL_COMMA = re.compile(r"[0-9]+,[0-9]{1,2}|0,[0-9]+")


def has_decimal_comma(cost: str) -> bool:
    return _DECIMAL_COMMA.fullmatch(cost) is not None


def read_cost(typed: str, *, among_commas: bool) -> str:
    refuse_unclear_numbers(text := " ".join(typed.split()), among_commas=among_commas)
    if grouped := _GROUPED.fullmatch(text):
        mark, more, fraction = grouped.groups()
        if mark != "." or more or fraction:
            text = text.replace(mark, "")
    return with_decimal_points(text) or "1"


def refuse_unclear_numbers(text: str, *, among_commas: bool) -> None:
    """`among_commas` says that some costs have decimal commas, so a point may part thousands."""
    for found in _UNCLEAR.finditer(text):
        if found[1] == "," and not _is_in_brackets(found):
            raise _could_be(found[0], ",", ".")
        if found[1] == "." and (among_commas or found[2] == "000"):
            raise _could_be(found[0], ".", "," if among_commas else ".")


def with_decimal_points(text: str) -> str:
    return _WITH_COMMAS.sub(lambda n: n[0] if _is_in_brackets(n) else n[0].replace(",", "."), text)


def _could_be(number: str, mark: str, point: str) -> GoapError:
    small = number.replace(mark, point).rstrip("0").rstrip(point)
    return GoapError(
        f'"{number}" could be {number.replace(mark, "")} or {small}. Write one of those.'
    )


def _is_in_brackets(found: re.Match[str]) -> bool:
    """There, as in `min(1,5)`, a comma parts two numbers."""
    before = found.string[: found.start()]
    return before.count("(") > before.count(")")
