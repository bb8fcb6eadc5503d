"""Facts of which more is never worse: every test asks for at least so much."""

from collections import defaultdict

from goap_editor.planning.problem import Move, Problem, Shift, span_of, tests_by_fact
from goap_editor.work import Work, batches


class Stocks:
    """Who makes and who takes each stock of a problem. Moves are known by their numbers."""

    def __init__(self) -> None:
        self.most: dict[int, int] = {}
        """For each stock: the most that a test asks for."""
        self.makers: defaultdict[int, set[int]] = defaultdict(set)
        self.takers: defaultdict[int, set[int]] = defaultdict(set)
        self.spoilable: set[int] = set()
        """Those that can be lost in another way than by spending what was asked for."""

    def __contains__(self, fact: int) -> bool:
        return fact in self.most


def stocks_of(problem: Problem) -> Work[Stocks]:
    stocks, tops = Stocks(), problem.tops
    for fact, tests in (yield from tests_by_fact(problem)).items():
        if all(test.high == tops[fact] and not test.negated for test in tests):
            stocks.most[fact] = max(test.low for test in tests)
    for batch in batches(range(len(problem.moves))):
        for number in batch:
            for shift in problem.moves[number].shifts:
                if may_gain(shift):
                    stocks.makers[shift.fact].add(number)
                if may_lose(shift, tops[shift.fact]):
                    stocks.takers[shift.fact].add(number)
                    if spent(problem.moves[number], shift, tops[shift.fact]) is None:
                        stocks.spoilable.add(shift.fact)
        yield
    return stocks


def may_gain(shift: Shift) -> bool:
    return shift.low > 0 if shift.sets else shift.added > 0


def may_lose(shift: Shift, top: int) -> bool:
    return shift.low < top if shift.sets else shift.added < 0


def asked(move: Move, fact: int, top: int) -> int:
    return span_of(move.tests, fact, top)[0]


def spent(move: Move, shift: Shift, top: int) -> int | None:
    """How much it takes from the stock, if it first makes sure that that much is there."""
    if may_gain(shift):
        return None
    amount = top if shift.sets else -shift.added
    return amount if amount <= asked(move, shift.fact, top) else None
