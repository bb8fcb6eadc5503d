"""Computed facts: their order, which of them follow the plan, and the Beliefs at the start."""

from collections.abc import Collection, Mapping
from graphlib import CycleError, TopologicalSorter

from goap_editor.compiler.diagnostics import Mistakes
from goap_editor.compiler.dnf import DnfConverter
from goap_editor.compiler.domain import Computed
from goap_editor.compiler.fact_inference import number_for
from goap_editor.compiler.frontend import Frontend
from goap_editor.compiler.static_facts import check_tests
from goap_editor.errors import GoapError, LineError
from goap_editor.language.evaluator import evaluate
from goap_editor.language.expressions import DEEPEST, Expression, Reading, readings, walk
from goap_editor.language.fixed_point import THOUSAND
from goap_editor.language.operators import divide
from goap_editor.language.statements import Literal, type_of
from goap_editor.model.project import Part, Place
from goap_editor.model.semantics import Fact, FactType

_MOST_NAMED = 8


class ComputedFacts:
    """`written` has, for each fact that an effect sets, the first action that does."""

    def __init__(
        self,
        frontend: Frontend,
        thoughts: Mapping[str, Literal],
        written: Mapping[int, str],
        mistakes: Mistakes,
        kept_open: Collection[str] = (),
    ) -> None:
        self.computed: dict[str, Computed] = {}
        self.changers = dict(written)
        self._frontend = frontend
        self._thoughts = thoughts
        self._facts = frontend.table.facts
        self._mistakes = mistakes
        self._start = [fact.blank for fact in self._facts.values()]
        self._depths: dict[int, int] = {}
        self._take_thoughts()
        formulas = self._bound()
        for name in self._in_order(formulas):
            with mistakes.noting(Place(name, Part.FORMULA), frontend.formulas[name].where()):
                self._take_formula(self._facts[name], formulas[name])
        self.start = tuple(self._start)
        following = {c.fact.index: c.formula for c in self.computed.values() if c.follows}
        opened = {self._facts[name].index: "" for name in kept_open}
        self.dnf = DnfConverter(self.start, self.changers | opened, following)
        self._try_out()

    def _take_thoughts(self) -> None:
        for name, thought in self._thoughts.items():
            fact = self._facts[name]
            try:
                if type_of(thought) is not fact.type:
                    raise GoapError(self._frontend.table.misuse(name, type_of(thought)))
                self._start[fact.index] = number_for(fact, thought, must_fit=True)
            except GoapError as error:
                self._mistakes.note(Place(name, Part.THOUGHT), f'Thought "{name}"', error)

    def _bound(self) -> dict[str, Expression]:
        formulas = {}
        for name, line in self._frontend.formulas.items():
            with self._mistakes.noting(Place(name, Part.FORMULA), line.where()):
                _, formulas[name] = self._frontend.bound(line)
        return formulas

    def _in_order(self, formulas: Mapping[str, Expression]) -> list[str]:
        reads = {n: [each.fact.name for each in readings(formulas[n])] for n in sorted(formulas)}
        while True:
            try:
                return [name for name in TopologicalSorter(reads).static_order() if name in reads]
            except CycleError as error:
                cycle = error.args[1][::-1]
                names = " reads ".join(f'"{name}"' for name in cycle[:_MOST_NAMED])
                more = ", and so on" if len(cycle) > _MOST_NAMED else ""
                cause = GoapError(f"The formulas go round in a cycle: {names}{more}.")
                where = self._frontend.formulas[cycle[0]].where()
                self._mistakes.note(Place(cycle[0], Part.FORMULA), where, cause)
                reads = {name: read for name, read in reads.items() if name not in cycle}

    def _take_formula(self, fact: Fact, formula: Expression) -> None:
        moving = next((r for r in readings(formula) if r.fact.index in self.changers), None)
        if moving:
            self._let_follow(fact, formula, moving)
        self.computed[fact.name] = Computed(fact, formula, follows=moving is not None)
        if moving or fact.name not in self._thoughts:
            number = divide(evaluate(formula, self._start), THOUSAND)
            if fact.type is FactType.COUNTER:
                number_for(fact, number, must_fit=True)
            self._start[fact.index] = number

    def _let_follow(self, fact: Fact, formula: Expression, moving: Reading) -> None:
        changer = self.changers[moving.fact.index]
        self.changers.setdefault(fact.index, changer)
        if fact.type is not FactType.FLAG:
            raise LineError(
                f'"{changer}" changes "{moving.fact.name}", and a formula over a fact that changes '
                f'must be a test, as in "{moving.fact.name}{_EXAMPLE_TESTS[moving.fact.type]}". '
                'To vary a cost, write "1 if TEST else 4" in the cost itself.',
                moving.span,
            )
        check_tests(formula, self.changers)
        depth = 1 + max(
            around + (self._depths.get(node.fact.index, 0) if isinstance(node, Reading) else 0)
            for node, around in walk(formula)
        )
        if depth > DEEPEST:
            raise GoapError(f"With the formulas that it reads, it nests deeper than {DEEPEST}.")
        self._depths[fact.index] = depth
        if fact.name in self._thoughts:
            place, where = Place(fact.name, Part.THOUGHT), f'Thought "{fact.name}"'
            self._mistakes.note(place, where, cannot_be_set(fact, "Clear its Thought."))

    def _try_out(self) -> None:
        """A division by zero must show now, not halfway along a plan."""
        for name, computed in self.computed.items():
            if computed.follows:
                flag = Reading(computed.fact)
                with self._mistakes.noting(
                    Place(name, Part.FORMULA), self._frontend.formulas[name].where()
                ):
                    self.computed[name] = computed._replace(tests=tuple(self.dnf.tests(flag)))
                    self.dnf.cases(flag)


_EXAMPLE_TESTS = {FactType.FLAG: "", FactType.CHOICE: " != none", FactType.COUNTER: " >= 3"}


def cannot_be_set(fact: Fact, advice: str) -> GoapError:
    return GoapError(
        f'"{fact.name}" follows its formula after every step, so it cannot be set. {advice}'
    )
