"""What only a search can tell: an action never runs, or a goal is impossible."""

from collections.abc import Iterator

from goap_editor.analysis.achievers import Achievers
from goap_editor.analysis.findings.finding import Doubt, Finding
from goap_editor.analysis.findings.unachievable import sensor_lines
from goap_editor.analysis.queries import requisites_of, some_plan
from goap_editor.analysis.relevance import facts_that_matter
from goap_editor.analysis.why.chains import dead_ends
from goap_editor.analysis.why.no_plan import explain_blocked
from goap_editor.compiler.domain import CompiledGoal, GroundAction
from goap_editor.model.project import Key, Part, Place, Project
from goap_editor.model.semantics import Beliefs
from goap_editor.planning.search import Status
from goap_editor.work import Work

_PIECES_A_SEARCH = 3000
_EFFORT = 150_000
"""Each search counts for the number of actions, and one that gives up for far more."""
_MOST_EXPLAINED = 20
_SWEEPS = 4


class Prober:
    """It warns of what is proved, and keeps quiet where its searches give up."""

    def __init__(self, project: Project, achievers: Achievers) -> None:
        self.witnesses: dict[str, Beliefs] = {}
        """For each action that is known to run, Beliefs in which it does."""
        self._project = project
        self._achievers = achievers
        self._domain = achievers.domain
        self._sensor_lines = sensor_lines(self._domain)
        self._effort = 0
        self._told = 0

    def findings(self, blamed: set[object]) -> Iterator[Finding | None]:
        """`blamed` has the actions of which a warning already says as much."""
        for goal in self._domain.goals:
            if (yield from self._is_blocked(goal)):
                opening = f'The goal "{goal.name}" is impossible from these Thoughts.'
                yield (yield from self._finding(Doubt.IMPOSSIBLE_GOAL, goal, opening))
        yield from self._roam(self._domain.start)
        groundings: dict[Key, list[GroundAction]] = {}
        for action in self._domain.actions:
            groundings.setdefault(action.key, []).append(action)
        for key, actions in groundings.items():
            if key not in blamed and (yield from self._are_all_blocked(actions)):
                opening = f'"{self._project.domino(key).name}" can never run from these Thoughts.'
                yield (yield from self._finding(Doubt.NEVER_RUNS, actions[0], opening))

    def _are_all_blocked(self, actions: list[GroundAction]) -> Work[bool]:
        if any(action.name in self.witnesses for action in actions):
            return False
        for action in actions:
            if not (yield from self._is_blocked(action)):
                return False
        return True

    def _is_blocked(self, domino: GroundAction | CompiledGoal) -> Work[bool]:
        yield
        if self._achievers.out_of_reach(domino):
            ends = dead_ends(self._achievers, domino) if self._sensor_lines else ()
            return not any(end.place in self._sensor_lines for end in ends)
        if self._effort > _EFFORT:
            return False
        reply = yield from some_plan(self._domain, requisites_of(domino), _PIECES_A_SEARCH)
        has_given_up = reply.status is Status.GAVE_UP
        self._effort += len(self._domain.actions) + has_given_up * 10 * _PIECES_A_SEARCH
        if reply.plan:
            yield from self._roam(self._domain.after_all(reply.plan.steps, self._domain.start))
        return reply.status is Status.IMPOSSIBLE and not self._waits_on_the_world(domino)

    def _waits_on_the_world(self, domino: GroundAction | CompiledGoal) -> bool:
        unsteady = self._domain.unsteady
        return bool(unsteady) and not unsteady.isdisjoint(
            facts_that_matter(self._domain, requisites_of(domino), ())
        )

    def _roam(self, beliefs: Beliefs) -> Work[None]:
        """Plays whatever has not run yet, which spares most actions a search of their own."""
        for _ in range(_SWEEPS):
            before = beliefs
            for action in self._domain.actions:
                if action.name not in self.witnesses and (step := action.case_for(beliefs)):
                    self.witnesses[action.name] = beliefs
                    beliefs = self._domain.after(step, beliefs)
                    yield
            if beliefs == before:
                return

    def _finding(
        self, doubt: Doubt, domino: GroundAction | CompiledGoal, opening: str
    ) -> Work[Finding]:
        self._told += 1
        is_told = self._told <= _MOST_EXPLAINED
        reasons = (yield from explain_blocked(self._domain, domino)) if is_told else []
        causes = [reason.text for reason in reasons if reason.is_cause]
        return Finding(doubt, Place(domino.key, Part.NAME), " ".join([opening, *causes[:1]]))
