"""What the Plans panel and the status bar say about the search."""

from goap_editor.analysis.findings import explain_no_plan
from goap_editor.model.costs import spell_cost
from goap_editor.model.errors import counted
from goap_editor.ui.document import Document
from goap_editor.ui.planner import Phase, Planner

_HEADLINES = {
    Phase.UNASKED: "",
    Phase.STALE: "The project has changed since the last plan",
    Phase.NO_GOAL: "There is no goal",
    Phase.MISTAKES: "Mend the mistakes to get a plan",
    Phase.SEARCHING: "Searching…",
    Phase.CANCELLED: "Cancelled before a plan was found",
    Phase.OUT_OF_TIME: "Gave up at the time limit",
    Phase.OUT_OF_MEMORY: "Gave up at the memory limit",
    Phase.COMPLETE: "No plan: this goal is impossible",
}
_AFTER_THE_PLANS = {
    Phase.SEARCHING: "Looking for other plans…",
    Phase.CANCELLED: "Stopped looking. There may be other plans.",
    Phase.OUT_OF_TIME: "Gave up at the time limit. There may be other plans.",
    Phase.OUT_OF_MEMORY: "Gave up at the memory limit. There may be other plans.",
    Phase.LISTED: "",
    Phase.COMPLETE: "There are no other plans.",
}
_ADVICE = {
    Phase.UNASKED: "Press Plan to see the cheapest way to the goal, and the plans that you did "
    "not foresee.",
    Phase.STALE: "Press Plan again, or switch on Live to replan after every edit.",
    Phase.NO_GOAL: "Add a goal, and type what must hold at the end.",
    Phase.SEARCHING: "",
}
_MOST_REASONS = 5


def headline(planner: Planner) -> str:
    if not planner.plans:
        return _HEADLINES[planner.phase]
    best = planner.plans[0].plan
    return f"Cheapest plan: cost {spell_cost(best.cost)}, {counted(len(best.steps), 'step')}"


def explanation(planner: Planner, document: Document) -> str:
    """What stands below the plans, or in their place."""
    phase, search = planner.phase, planner.search
    if planner.plans:
        return _AFTER_THE_PLANS[phase]
    if phase in _ADVICE:
        return _ADVICE[phase]
    if search is None:
        return _some([str(mistake) for mistake in document.domain.mistakes])
    if phase is Phase.COMPLETE:
        return _some(explain_no_plan(search.domain, search.goal))
    return f"There may still be a plan. It would cost at least {spell_cost(search.least_cost)}."


def progress(planner: Planner) -> str:
    if planner.search is None:
        return ""
    states, least = planner.search.states_seen, spell_cost(planner.search.least_cost)
    return f"{states:,} states seen. Cost at least {least}."


def _some(reasons: list[str]) -> str:
    left_out = len(reasons) - _MOST_REASONS
    more = [f"And {left_out:,} more."] if left_out > 0 else []
    return "\n\n".join(reasons[:_MOST_REASONS] + more)
