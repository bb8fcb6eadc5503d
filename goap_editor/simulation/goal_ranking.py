"""Which goal an agent would take, with the present Thoughts."""

from typing import NamedTuple

from goap_editor.analysis.queries import Reply, cheapest
from goap_editor.compiler.domain import CompiledGoal, Domain
from goap_editor.model.project import Goal, Project
from goap_editor.runtime.goal_slot import GoalSlot, GoalStatus
from goap_editor.work import Work


class RankedGoal(NamedTuple):
    goal: CompiledGoal
    status: GoalStatus
    reply: Reply

    @property
    def can_win(self) -> bool:
        return self.status.applies and not self.status.is_met and self.reply.plan is not None


def ranked_goals(project: Project, domain: Domain) -> Work[list[RankedGoal]]:
    """By priority. The first that can win does."""
    typed: dict[object, Goal] = {goal.key: goal for goal in project.goals}
    found = []
    for goal in domain.goals:
        status = GoalSlot(typed[goal.key], goal, domain).status(domain.start)
        found.append(RankedGoal(goal, status, (yield from cheapest(domain, goal))))
    return sorted(found, key=lambda each: -each.status.priority)
