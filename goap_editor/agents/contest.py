"""Which goal an agent would take, with the present Thoughts."""

from typing import NamedTuple

from goap_editor.agents.aims import Aim, Standing
from goap_editor.analysis.asking import Reply, cheapest
from goap_editor.compiler.domain import CompiledGoal, Domain
from goap_editor.model.project import Goal, Project
from goap_editor.work import Work


class Contender(NamedTuple):
    goal: CompiledGoal
    standing: Standing
    reply: Reply

    @property
    def can_win(self) -> bool:
        return self.standing.applies and not self.standing.is_met and self.reply.plan is not None


def contenders(project: Project, domain: Domain) -> Work[list[Contender]]:
    """By priority. The first that can win does."""
    typed: dict[object, Goal] = {goal.key: goal for goal in project.goals}
    found = []
    for goal in domain.goals:
        standing = Aim(typed[goal.key], goal, domain).standing(domain.start)
        found.append(Contender(goal, standing, (yield from cheapest(domain, goal))))
    return sorted(found, key=lambda each: -each.standing.priority)
