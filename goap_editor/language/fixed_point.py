"""Fixed-point numbers: costs are whole thousandths inside the program, so that sums are exact."""

THOUSAND = 1000
HIGHEST_COST = 1_000_000


def spell_cost(thousandths: int) -> str:
    whole, fraction = divmod(abs(thousandths), THOUSAND)
    digits = f"{whole}.{fraction:03}".rstrip("0") if fraction else str(whole)
    return f"-{digits}" if thousandths < 0 else digits


def cost_as_number(thousandths: int) -> float:
    whole, fraction = divmod(thousandths, THOUSAND)
    return thousandths / THOUSAND if fraction else whole
