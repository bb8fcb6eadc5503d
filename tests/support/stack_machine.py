"""Evaluates an exported expression just as the manual tells a game to."""

import operator
from fractions import Fraction

from tests.support.brute_force import rounded

TESTS = {
    "equal": operator.eq,
    "notEqual": operator.ne,
    "less": operator.lt,
    "atMost": operator.le,
    "greater": operator.gt,
    "atLeast": operator.ge,
}
OPERATIONS = {
    "not": (1, lambda a: 0 if a else 1000),
    "negate": (1, operator.neg),
    "abs": (1, abs),
    "add": (2, operator.add),
    "subtract": (2, operator.sub),
    "multiply": (2, lambda a, b: rounded(Fraction(a * b, 1000), 1)),
    "divide": (2, lambda a, b: rounded(Fraction(a * 1000, b), 1)),
    "min": (2, min),
    "max": (2, max),
    "and": (2, lambda a, b: a and b),
    "or": (2, lambda a, b: a or b),
    "choose": (3, lambda then, test, otherwise: then if test else otherwise),
    **{code: (2, lambda a, b, test=test: 1000 * test(a, b)) for code, test in TESTS.items()},
}


def run_postfix(terms, beliefs):
    stack = []
    for term in terms:
        if term["code"] in OPERATIONS:
            count, operation = OPERATIONS[term["code"]]
            stack[-count:] = [operation(*stack[-count:])]
        elif term["code"] == "fact":
            stack.append(beliefs[term["factIndex"]] * 1000)
        else:
            stack.append(term["thousandths"])
    (result,) = stack
    return result
