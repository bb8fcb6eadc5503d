"""Runs a recipe only while its product is below the most that is ever asked of it.

A recipe makes one product, and takes from stocks just what it asks for. If it would run while its
product is plentiful, it can wait until a move makes that scarce. Its ingredients are then still in
stock, or come from other waiting recipes, provided that those form no cycle. Whatever else it
needs, such as a place, that move must need too and leave alone. So any plan can be reordered to
obey the rule, and the product needs no room beyond it.
"""

from collections import defaultdict
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

from goap_editor.planning.demand import total_demand
from goap_editor.planning.narrowing import within
from goap_editor.planning.problem import Move, Problem, Shift, Test
from goap_editor.planning.stocks import Stocks, asked, may_gain, may_lose, spent, stocks_of
from goap_editor.work import Work, batches


def just_in_time(problem: Problem) -> Work[Problem]:
    if not any(shift.added > 0 for move in problem.moves for shift in move.shifts):
        return problem
    stocks = yield from stocks_of(problem)
    demand = yield from total_demand(problem, stocks)
    caps = {fact: total for fact, total in demand.items() if total <= problem.tops[fact]}
    recipes = yield from _recipes(problem, stocks, caps)
    moves = list(problem.moves)
    for number, product in recipes.items():
        rule = Test(product.fact, 0, stocks.most[product.fact] - 1)
        moves[number] = moves[number]._replace(tests=(*moves[number].tests, rule))
    for fact, makers in stocks.makers.items():
        if makers and recipes.keys() >= makers:
            highest = max(problem.start[fact], *(_after(recipes[n], stocks) for n in makers))
            caps[fact] = min(highest, caps.get(fact, problem.tops[fact]))
    ranges = {fact: (0, cap) for fact, cap in caps.items() if cap < problem.tops[fact]}
    return (yield from within(problem._replace(moves=moves), ranges))


def _recipes(problem: Problem, stocks: Stocks, caps: dict[int, int]) -> Work[dict[int, Shift]]:
    """The moves that can wait, each with its product."""
    found = {}
    for batch in batches(range(len(problem.moves))):
        for number in batch:
            if product := _product(problem.moves[number], problem, stocks):
                found[number] = product
        yield
    found = _without_cycles(found, problem, stocks)
    # While a recipe waits, what it will need must not pile up past the range and be lost.
    while True:
        tidy = {n for n, each in found.items() if _wastes_nothing(each, problem, stocks)}
        piling = {f for f, makers in stocks.makers.items() if not (f in caps or makers <= tidy)}
        takers = {number for fact in piling for number in stocks.takers[fact]}
        if takers.isdisjoint(found):
            return found
        found = {number: product for number, product in found.items() if number not in takers}
        yield


def _without_cycles(found: dict[int, Shift], problem: Problem, stocks: Stocks) -> dict[int, Shift]:
    """Sowing could wait for threshing, and threshing for sowing, until both have run dry."""
    inputs: defaultdict[int, set[int]] = defaultdict(set)
    for number, product in found.items():
        tested = (test.fact for test in problem.moves[number].tests)
        inputs[product.fact] |= {fact for fact in tested if stocks.takers[fact]}
    order, grounded = TopologicalSorter(inputs), set[int]()
    with suppress(CycleError):
        order.prepare()
    while ready := order.get_ready():
        grounded.update(ready)
        order.done(*ready)
    return {number: product for number, product in found.items() if product.fact in grounded}


def _wastes_nothing(product: Shift, problem: Problem, stocks: Stocks) -> bool:
    """Filling up to the top wastes what was there, unless the rule says that nothing is."""
    if product.sets:
        return stocks.most[product.fact] == 1
    return _after(product, stocks) <= problem.tops[product.fact]


def _after(product: Shift, stocks: Stocks) -> int:
    """The most that there can be after the recipe has run by the rule."""
    return product.low if product.sets else stocks.most[product.fact] - 1 + product.added


def _product(move: Move, problem: Problem, stocks: Stocks) -> Shift | None:
    tops = problem.tops
    products = [shift for shift in move.shifts if may_gain(shift)]
    taken = {s.fact: spent(move, s, tops[s.fact]) for s in move.shifts if not may_gain(s)}
    if len(products) != 1 or not all(stocks.most.get(shift.fact) for shift in move.shifts):
        return None
    (product,) = products
    if may_lose(product, tops[product.fact]) or not stocks.spoilable.isdisjoint(taken):
        return None
    if any(amount != asked(move, fact, tops[fact]) for fact, amount in taken.items()):
        return None
    setting = {
        test
        for test in move.tests
        if test.fact not in taken and (test.fact not in stocks or stocks.takers[test.fact])
    }
    facts = {test.fact for test in setting}
    for taker in (problem.moves[number] for number in stocks.takers[product.fact] if setting):
        if not setting.issubset(taker.tests) or any(shift.fact in facts for shift in taker.shifts):
            return None
    return product
