"""A run, summed up."""

from collections.abc import Mapping

from goap_editor.wording import counted


def sum_up(totals: Mapping[str, int]) -> str:
    """`3 goals reached, 5 plans, 1 replan, 0 failures. Idle 12%, waiting for a plan 2%.`"""
    count = {name: totals.get(name, 0) for name in ("busy", "waiting", "idle")}
    idle, waiting = (count[name] / (sum(count.values()) or 1) for name in ("idle", "waiting"))
    nouns = {"plans_made": "plan", "replans": "replan", "failures": "failure"}
    others = ", ".join(counted(totals.get(name, 0), noun) for name, noun in nouns.items())
    reached = counted(totals.get("goals_reached", 0), "goal")
    return f"{reached} reached, {others}. Idle {idle:.1%}, waiting for a plan {waiting:.1%}."
