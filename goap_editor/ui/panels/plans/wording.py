"""What the Plans panel and the status bar say about the search."""

from goap_editor.analysis.walkthrough import spell_size
from goap_editor.language.fixed_point import spell_cost
from goap_editor.ui.state.document import Document
from goap_editor.ui.state.planner import Phase, Planner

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
_STOPS = {
    Phase.CANCELLED: "Stopped looking.",
    Phase.OUT_OF_TIME: "Gave up at the time limit.",
    Phase.OUT_OF_MEMORY: "Gave up at the memory limit.",
}
_AFTER_THE_PLANS = {
    Phase.SEARCHING: "Looking for other plans…",
    **{phase: f"{stop} There may be other plans." for phase, stop in _STOPS.items()},
    Phase.LISTED: "",
    Phase.COMPLETE: "There are no other plans.",
}
_ADVICE = {
    Phase.UNASKED: "Press Plan to see the cheapest way to the goal, and the plans that you did "
    "not foresee.",
    Phase.STALE: "Press Plan again, or switch on Live to replan after every edit.",
    Phase.NO_GOAL: "Add a goal, and type what must hold at the end.",
    Phase.SEARCHING: "",
    Phase.COMPLETE: "",
}
_MOST_REASONS = 5


def headline(planner: Planner) -> str:
    if not planner.plans:
        return _HEADLINES[planner.phase]
    best = planner.plans[0].plan
    title = "Cheapest plan" if planner.is_proved else "Best plan so far, not proved"
    return f"{title}: {spell_size(best)}"


def explanation(planner: Planner, document: Document) -> str:
    """What stands below the plans, or in their place."""
    phase, search = planner.phase, planner.search
    if planner.plans and search and not planner.is_proved:
        least = f"The cheapest plan costs at least {spell_cost(search.least_cost)}."
        return (
            "Looking for a cheaper one…" if phase is Phase.SEARCHING else f"{_STOPS[phase]} {least}"
        )
    if planner.plans:
        return _AFTER_THE_PLANS[phase]
    if phase in _ADVICE:
        return _ADVICE[phase]
    if search is None:
        return _some([str(mistake) for mistake in document.domain.mistakes])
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
