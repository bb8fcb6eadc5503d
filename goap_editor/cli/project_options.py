"""The project as the options ask for it."""

from argparse import Namespace

from goap_editor.edits.facts import override_thoughts
from goap_editor.model.agent_kinds import focused_for
from goap_editor.model.project import Project


def as_asked(project: Project, options: Namespace) -> Project:
    """For the kind of agent that is to plan, and with the Thoughts of `--set`."""
    return override_thoughts(focused_for(project, options.goal, options.kind), dict(options.set))
