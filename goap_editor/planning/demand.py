"""The most of each stock that a plan with nothing to spare can ever call for.

A tool that is never lost is made once. That bounds what making it spends, hence how often its
ingredients are made, and so on down. More than that is never needed, so it is a safe cap.
"""

from goap_editor.planning.problem import Move, Problem
from goap_editor.planning.stocks import Stocks, may_gain, spent
from goap_editor.work import Work


def total_demand(problem: Problem, stocks: Stocks) -> Work[dict[int, int]]:
    """A stock is left out if its spending has no such bound, as in a cycle of trades."""
    moves, tops = problem.moves, problem.tops
    demand: dict[int, int] = {}
    spending = dict.fromkeys(stocks.most, 0)
    unknown = {fact: len(stocks.takers[fact]) for fact in stocks.most}
    ready = [fact for fact, takers in unknown.items() if not takers]
    while ready:
        fact = ready.pop()
        demand[fact] = stocks.most[fact] + spending[fact]
        for number in stocks.makers[fact]:
            move = moves[number]
            if (uses := _most_uses(move, problem, stocks, demand)) is None:
                continue
            for shift in move.shifts:
                if number in stocks.takers[shift.fact] and shift.fact not in stocks.spoilable:
                    spending[shift.fact] += uses * (spent(move, shift, tops[shift.fact]) or 0)
                    unknown[shift.fact] -= 1
                    ready += [] if unknown[shift.fact] else [shift.fact]
        yield
    return demand


def _most_uses(move: Move, problem: Problem, stocks: Stocks, demand: dict[int, int]) -> int | None:
    """A further use would add only to stocks that already meet all demand, and could be cut."""
    uses = 0
    for shift in move.shifts:
        if shift.fact not in stocks or (may_gain(shift) and shift.fact not in demand):
            return None
        if may_gain(shift):
            wanted = demand[shift.fact]
            wastes_nothing = not shift.sets and wanted <= problem.tops[shift.fact]
            uses += -(-wanted // shift.added) if wastes_nothing else wanted
    return uses
