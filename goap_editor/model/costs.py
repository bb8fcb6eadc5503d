"""Costs are whole thousandths inside the program, so that sums are exact."""

import re
from decimal import Decimal

from goap_editor.model.errors import GoapError

THOUSAND = 1000
HIGHEST_COST = 1_000_000

_DECIMAL = re.compile(r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]{1,9})?")


def parse_cost(text: str) -> int:
    text = text.strip()
    if not _DECIMAL.fullmatch(text):
        hint = " Write decimals with a point." if "," in text else ""
        raise GoapError(f"A cost is a number, such as 1 or 2.5.{hint}")
    cost = Decimal(text)
    if not 0 <= cost <= HIGHEST_COST:
        raise GoapError(f"A cost lies between 0 and {HIGHEST_COST:,}.")
    rounded = round(cost, 3)
    if rounded != cost:
        raise GoapError("A cost has at most three decimals.")
    return int(rounded * THOUSAND)


def spell_cost(thousandths: int) -> str:
    whole, fraction = divmod(thousandths, THOUSAND)
    return f"{whole}.{fraction:03}".rstrip("0") if fraction else str(whole)


def cost_as_number(thousandths: int) -> float:
    whole, fraction = divmod(thousandths, THOUSAND)
    return thousandths / THOUSAND if fraction else whole
