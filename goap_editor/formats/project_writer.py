"""Writes a project file that merges cleanly: a key to a line, and layout apart from logic."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import fields
from decimal import Decimal

from goap_editor.formats.json_text import Spread, SpreadObject, write_json
from goap_editor.formats.layout_rows import layout_as_json
from goap_editor.formats.project_reader import FORMAT, VERSION, check_size
from goap_editor.model.agent_kinds import unfocused
from goap_editor.model.project import (
    Action,
    AgentKind,
    Arrival,
    Declaration,
    Event,
    Goal,
    HasPlan,
    Project,
    Pursuit,
    Runtime,
    Scenario,
    Timing,
    Topic,
    UnknownKey,
)

_USUAL_TIMING = Timing()
_PLAIN_NUMBER = re.compile(r"(?:0|-?[1-9][0-9]{0,17})(?:\.[0-9]{1,6})?")


def write_project(project: Project) -> str:
    """Raises GoapError sooner than write what could not be opened again."""
    check_size(len(project.actions))
    return write_json(project_as_json(project))


def project_as_json(project: Project) -> SpreadObject:
    project = unfocused(project)
    logic = {
        **_unless_empty({"$schema": project.schema}),
        "format": FORMAT,
        "version": VERSION,
        "name": project.name,
        "facts": Spread(map(_declaration, project.declarations)),
        "thoughts": SpreadObject(project.thoughts),
        "actions": Spread(map(_action, project.actions)),
        "goals": Spread(map(_goal, project.goals)),
    }
    further = {
        "agents": Spread(map(_kind, project.agents)),
        "cast": Spread(map(_arrival, project.cast)),
        "events": Spread(map(_event, project.events)),
        **_unusual(project, Project(), "requests_per_tick", "work_per_request"),
        "runtime": "" if project.export.runtime is Runtime.NONE else str(project.export.runtime),
        "export_on_save": project.export.path,
        "scenarios": Spread(map(_scenario, project.scenarios)),
        "never_starts": Spread(project.never_starts),
        "dismissed": Spread(map(_topic, project.dismissed)),
        **layout_as_json(project),
    }
    return _entry(logic, further, project.unknown_keys)


def _declaration(declaration: Declaration) -> dict[str, object]:
    pins = {"values": declaration.values, "min": declaration.minimum, "max": declaration.maximum}
    always: dict[str, object] = {"name": declaration.name}
    always |= {key: pin for key, pin in pins.items() if pin is not None}
    always |= _unless_empty({"computed": declaration.formula, "id": declaration.id})
    always |= _unusual(declaration, Declaration(""), "sensed", "chance", "shared", "queue")
    return dict(_entry(always, {}, declaration.unknown_keys))


def _number_or_text(text: str) -> Decimal | str:
    return Decimal(text) if _PLAIN_NUMBER.fullmatch(text) else text


def _action(action: Action) -> SpreadObject:
    blanks = {b.name: b.choice or list(map(_number_or_text, b.values)) for b in action.blanks}
    always = {
        "name": action.name,
        **_unless_empty({"for": blanks}),
        "cost": _number_or_text(action.cost),
        "requisites": action.requisites,
        "effects": action.effects,
        **_unless_empty({"passes": action.passes, "kinds": action.kinds}),
    }
    if action.timing != _USUAL_TIMING:
        always |= _unusual(action.timing, _USUAL_TIMING, *(each.name for each in fields(Timing)))
    further = {"disabled": action.disabled, "id": action.id, "data": action.data}
    further |= {"group": action.group}
    return _entry(always, further, action.unknown_keys)


def _goal(goal: Goal) -> SpreadObject:
    always = {
        "name": goal.name,
        "requisites": goal.requisites,
        **_unless_empty({"kinds": goal.kinds}),
    }
    always |= {} if goal.priority == "1" else {"priority": _number_or_text(goal.priority)}
    always |= {} if goal.pursuit is Pursuit.AGAIN else {"pursued": str(goal.pursuit)}
    always |= _unusual(goal, Goal(""), "when", "resets", "vary")
    return _entry(
        always, {"id": goal.id, "data": goal.data, "group": goal.group}, goal.unknown_keys
    )


def _kind(kind: AgentKind) -> SpreadObject:
    further = {"thoughts": SpreadObject(kind.thoughts), "id": kind.id}
    return _entry({"name": kind.name}, further, kind.unknown_keys)


def _arrival(arrival: Arrival) -> dict[str, object]:
    always = {"kind": arrival.kind, "count": arrival.count}
    return dict(
        _entry(always, {"first": arrival.first, "every": arrival.every}, arrival.unknown_keys)
    )


def _event(event: Event) -> dict[str, object]:
    always = {**_unless_empty({"name": event.name}), "effects": event.effects}
    always |= _unusual(event, Event(), "first", "every", "chance", "when", "kinds")
    return dict(_entry(always, {}, event.unknown_keys))


def _scenario(scenario: Scenario) -> SpreadObject:
    verdicts = {
        "kind": scenario.kind,
        "vary": scenario.vary,
        "has_plan": "" if scenario.has_plan is HasPlan.ALWAYS else str(scenario.has_plan),
        "expected": Spread(scenario.expected),
        "forbidden": Spread(scenario.forbidden),
        "never_uses": scenario.never_uses,
        "never_ends_with": scenario.never_ends_with,
    }
    named = _unless_empty({"name": scenario.name})
    always = {**named, "goal": scenario.goal, "thoughts": scenario.thoughts}
    return _entry(always, verdicts, scenario.unknown_keys)


def _topic(topic: Topic) -> dict[str, object]:
    about = {"action": topic.action, "goal": topic.goal, "facts": topic.facts}
    return dict(_entry({"warning": topic.warning}, about, topic.unknown_keys))


def _entry(
    always: Mapping[str, object], further: Mapping[str, object], unknown: Sequence[UnknownKey]
) -> SpreadObject:
    kept = {each.key: each.content for each in unknown}
    return SpreadObject({**always, **_unless_empty(further), **kept})


def _unusual(holder: object, usual: object, *names: str) -> dict[str, object]:
    """The fields that differ from their defaults. Each has the name of its key."""
    given = {name: getattr(holder, name) for name in names}
    return {name: each for name, each in given.items() if each != getattr(usual, name)}


def _unless_empty(keys: Mapping[str, object]) -> dict[str, object]:
    return {key: content for key, content in keys.items() if content}
