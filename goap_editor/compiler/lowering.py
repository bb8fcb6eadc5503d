"""Lowering: turns one bound line into plain tests and effects, given the present Thoughts."""

from goap_editor.compiler.computed_facts import ComputedFacts, cannot_be_set
from goap_editor.compiler.dnf import NEVER, Cases
from goap_editor.compiler.domain import Change, Condition
from goap_editor.compiler.fact_inference import number_for
from goap_editor.compiler.static_facts import check_amount, check_tests
from goap_editor.errors import GoapError, LineError
from goap_editor.language.evaluator import evaluate
from goap_editor.language.expressions import (
    Expression,
    Number,
    Reading,
    Truth,
    Value,
    plain_sides,
    prefixed,
)
from goap_editor.language.fixed_point import HIGHEST_COST, THOUSAND, spell_cost
from goap_editor.language.operators import CalculationError, divide
from goap_editor.language.statements import COST_RANGE, as_literal, whole_number
from goap_editor.model.semantics import Effect, FactType, Operation

DeferredError = GoapError | None
"""What the Thoughts make go wrong. It is a mistake only if the action can run at all."""


def compile_condition(
    text: str, formula: Expression, computed_facts: ComputedFacts
) -> tuple[Condition, DeferredError]:
    if sides := plain_sides(formula):
        as_literal(sides[1])  # `hunger >= 0.5` shows that a counter is taken to hold fractions.
    if plain := computed_facts.dnf.plain(formula):
        return Condition(text, formula, plain[1], (plain[0],), plain[0]), None
    check_tests(formula, computed_facts.changers)
    tests = tuple(dict.fromkeys(computed_facts.dnf.tests(formula)))
    plain_test = tests[0] if sides else None
    try:
        return Condition(text, formula, computed_facts.dnf.cases(formula), tests, plain_test), None
    except CalculationError as error:
        return Condition(text, formula, NEVER, tests, plain_test), error


def compile_change(
    target: Reading, sign: str, amount: Expression, computed_facts: ComputedFacts
) -> tuple[Change, DeferredError]:
    fact = target.fact
    if fact.name in computed_facts.computed and computed_facts.computed[fact.name].follows:
        refusal = cannot_be_set(fact, "Change a fact that the formula reads.")
        raise LineError(str(refusal), target.span)
    if isinstance(amount, Truth | Value):
        number = int(amount.holds) if isinstance(amount, Truth) else amount.number
        return Change(amount, Effect(fact, Operation.SET, number)), None
    is_plain = isinstance(amount, Number)
    if is_plain:
        as_literal(amount)
    elif fact.type is not FactType.COUNTER:
        raise LineError(
            f"An effect gives a {fact.type} one plain value. Make an action for each case.",
            amount.span,
        )
    else:
        check_amount(target, amount, computed_facts.changers)
    operation = Operation.SET if sign == "=" else Operation.ADD
    amount = prefixed("-", amount, amount.span) if sign == "-=" else amount
    try:
        number = whole_number(divide(evaluate(amount, computed_facts.start), THOUSAND))
        if operation is Operation.SET and fact.type is FactType.COUNTER:
            number_for(fact, number, must_fit=True)
    except GoapError as error:
        trouble = error if isinstance(error, LineError) else LineError(str(error), amount.span)
        if is_plain:
            raise trouble from None
        return Change(amount, Effect(fact, operation, fact.blank)), trouble
    return Change(amount, Effect(fact, operation, number)), None


def costs_where(cost: Expression, given: Cases, computed_facts: ComputedFacts) -> dict[int, Cases]:
    """Splits the cases in which an action can run by what it costs there."""
    if isinstance(cost, Number):
        return {cost.thousandths: given}
    costs = computed_facts.dnf.outcomes(cost, given)
    for result in costs:
        if not 0 <= result <= HIGHEST_COST * THOUSAND:
            size = "negative" if result < 0 else "too high"
            cause = f"It comes to {spell_cost(result)}, which is {size}. {COST_RANGE}"
            raise LineError(cause, cost.span)
    return costs


def check_cost(cost: Expression, computed_facts: ComputedFacts) -> None:
    check_tests(cost, computed_facts.changers)
    if isinstance(cost, Number) and not 0 <= cost.thousandths <= HIGHEST_COST * THOUSAND:
        raise LineError(COST_RANGE, cost.span)
