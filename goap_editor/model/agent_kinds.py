"""Kinds of agent, and putting one in focus.

With a kind in focus, a project's `thoughts` are that kind's. So everything that reads or edits
Thoughts works for a kind without knowing of kinds.
"""

from dataclasses import replace

from goap_editor.errors import GoapError
from goap_editor.model.project import AgentKind, Focus, Project, is_for
from goap_editor.wording import did_you_mean


def unfocused(project: Project) -> Project:
    """Thoughts that were changed in focus go to the kind, or to the project if they are shared."""
    if project.focus is None:
        return project
    name, before = project.focus
    shared = {each.name for each in project.declarations if each.is_shared}
    common = {fact: before[fact] for fact in before if fact in project.thoughts}
    common |= {fact: thought for fact, thought in project.thoughts.items() if fact in shared}

    def updated(kind: AgentKind) -> AgentKind:
        mistaken = {fact: thought for fact, thought in kind.thoughts.items() if fact in shared}
        now = {f: t for f, t in project.thoughts.items() if f not in shared} | mistaken
        own = {
            fact: now[fact]
            for fact in {**kind.thoughts, **now}
            if fact in now and (fact in kind.thoughts or repr(common.get(fact)) != repr(now[fact]))
        }
        return replace(kind, thoughts=own)

    agents = tuple(updated(kind) if kind.name == name else kind for kind in project.agents)
    return replace(project, thoughts=common, agents=agents, focus=None)


def focused(project: Project, name: str) -> Project:
    """With no name, on none. Raises GoapError for an unknown kind."""
    if name == project.kind:
        return project
    project = unfocused(project)
    for kind in project.agents if name else ():
        if kind.name == name:
            shared = {each.name for each in project.declarations if each.is_shared}
            own = {fact: thought for fact, thought in kind.thoughts.items() if fact not in shared}
            focus = Focus(name, project.thoughts)
            return replace(project, thoughts={**project.thoughts, **own}, focus=focus)
    if name:
        raise GoapError(no_such_kind(project, name))
    return project


def focused_for(project: Project, goal: str | None, kind: str | None = None) -> Project:
    """On the named kind, or else on the first that has the goal, by default the first goal."""
    wanted = next((each for each in project.goals if goal in (None, each.name)), None)
    if kind and goal and wanted and not is_for(wanted, focused(project, kind).kind):
        raise GoapError(f'The kind "{kind}" does not have the goal "{goal}".')
    having = (each.name for each in project.agents if not wanted or is_for(wanted, each.name))
    return focused(project, kind or next(having, ""))


def no_such_kind(project: Project, name: str) -> str:
    advice = did_you_mean(name, (kind.name for kind in project.agents))
    return f'There is no kind of agent "{name}".{advice}'
