"""Reads a project file. Mistakes are kept as typed; only a wrong shape is refused."""

from decimal import Decimal
from typing import Any

from goap_editor.compiler.templates import MOST_ACTIONS
from goap_editor.errors import GoapError
from goap_editor.formats.json_shape import Entry, check_version, expect
from goap_editor.formats.layout_rows import read_layout
from goap_editor.language.tokens import normal
from goap_editor.model.project import (
    Action,
    AgentKind,
    Arrival,
    Blank,
    Declaration,
    Event,
    Export,
    Goal,
    HasPlan,
    Project,
    Pursuit,
    Runtime,
    Scenario,
    Thought,
    Timing,
    Topic,
)

FORMAT = "goap-project"
VERSION = 1

_NUMBER: tuple[type[Any], ...] = (int, Decimal)
_BLANK: tuple[type[Any], ...] = (list, str)
_THOUGHT: tuple[type[Any], ...] = (bool, *_NUMBER, str)


def read_project(top: Entry) -> Project:
    top.one_of("format", {FORMAT: None})
    check_version(top, VERSION)
    actions = tuple(map(_action, top.entries("actions")))
    goals = tuple(map(_goal, top.entries("goals")))
    layout = read_layout(top, (*actions, *goals))
    return Project(
        name=top.text("name"),
        declarations=tuple(map(_declaration, top.entries("facts"))),
        thoughts=_thoughts(top),
        actions=actions,
        goals=goals,
        agents=tuple(map(_kind, top.entries("agents"))),
        cast=tuple(map(_arrival, top.entries("cast"))),
        events=tuple(map(_event, top.entries("events"))),
        requests_per_tick=top.given("requests_per_tick", Project().requests_per_tick),
        work_per_request=top.given("work_per_request", Project().work_per_request),
        scenarios=tuple(map(_scenario, top.entries("scenarios"))),
        export=Export(top.word("runtime", Runtime.NONE), top.text("export_on_save")),
        never_starts=top.texts("never_starts"),
        dismissed=tuple(map(_topic, top.entries("dismissed"))),
        notes=layout.notes,
        positions=layout.positions,
        collapsed=layout.collapsed,
        marks=layout.marks,
        mark_rows=layout.mark_rows,
        schema=top.text("$schema"),
        unknown_keys=top.unknown_keys(),
    )


def check_size(actions: int) -> None:
    if actions > MOST_ACTIONS:
        raise GoapError(f"It has more actions than the limit of {MOST_ACTIONS:,}.")


def _declaration(entry: Entry) -> Declaration:
    name = normal(entry.name("Fact"))
    has_values = entry.optional("values", list) is not None
    return Declaration(
        name=name,
        values=tuple(map(normal, entry.texts("values"))) if has_values else None,
        minimum=entry.optional("min", *_NUMBER),
        maximum=entry.optional("max", *_NUMBER),
        formula=entry.text("computed"),
        id=entry.text("id"),
        sensed=bool(entry.optional("sensed", bool)),
        chance=entry.given("chance", 100, *_NUMBER),
        shared=entry.given("shared", False),
        queue=None if entry.optional("queue", list) is None else entry.texts("queue"),
        unknown_keys=entry.unknown_keys(),
    )


def _thoughts(entry: Entry) -> dict[str, Thought]:
    thoughts = {}
    for name, thought in entry.mapping("thoughts", *_THOUGHT).items():
        if normal(name) in thoughts:
            raise GoapError(f'{entry.place_of("thoughts")}: "{name}" appears twice. Keep one.')
        thoughts[normal(name)] = thought
    return thoughts


def _action(entry: Entry) -> Action:
    name = entry.name("Action")
    cost = entry.optional("cost", *_NUMBER, str)
    return Action(
        name=name,
        cost="1" if cost is None else str(cost),
        blanks=_blanks(entry),
        requisites=entry.texts("requisites"),
        effects=entry.texts("effects"),
        disabled=bool(entry.optional("disabled", bool)),
        kinds=entry.texts("kinds"),
        timing=Timing(
            duration=entry.optional("duration", int),
            fail_chance=entry.given("fail_chance", 0, *_NUMBER),
            cooldown=entry.given("cooldown", 0),
            retry_after=entry.given("retry_after", Timing().retry_after),
            interruptible=entry.given("interruptible", True),
        ),
        passes=entry.texts("passes"),
        id=entry.text("id"),
        data=entry.mapping("data", str),
        group=entry.text("group"),
        unknown_keys=entry.unknown_keys(),
    )


def _blanks(entry: Entry) -> tuple[Blank, ...]:
    blanks = {}
    for name, content in entry.mapping("for", *_BLANK).items():
        where = f'{entry.place_of("for")}, "{name}"'
        if normal(name) in blanks:
            raise GoapError(f"{where}: It appears twice. Keep one.")
        if isinstance(content, str):
            blank = Blank(normal(name), choice=normal(content))
        else:
            values = (expect(value, where, str, *_NUMBER) for value in content)
            blank = Blank(normal(name), tuple(normal(str(value)) for value in values))
        blanks[blank.name] = blank
    return tuple(blanks.values())


def _goal(entry: Entry) -> Goal:
    return Goal(
        name=entry.name("Goal"),
        requisites=entry.texts("requisites"),
        id=entry.text("id"),
        data=entry.mapping("data", str),
        kinds=entry.texts("kinds"),
        priority=str(entry.given("priority", 1, *_NUMBER, str)),
        when=entry.text("when"),
        pursuit=entry.word("pursued", Pursuit.AGAIN),
        resets=entry.texts("resets"),
        vary=None if entry.optional("vary", list) is None else _facts(entry, "vary"),
        group=entry.text("group"),
        unknown_keys=entry.unknown_keys(),
    )


def _kind(entry: Entry) -> AgentKind:
    return AgentKind(entry.name("Kind"), _thoughts(entry), entry.text("id"), entry.unknown_keys())


def _arrival(entry: Entry) -> Arrival:
    return Arrival(
        kind=entry.required("kind", str),
        count=entry.given("count", 1),
        first=entry.given("first", 0),
        every=entry.given("every", 0),
        unknown_keys=entry.unknown_keys(),
    )


def _event(entry: Entry) -> Event:
    return Event(
        name=entry.text("name"),
        effects=entry.texts("effects"),
        first=entry.given("first", 0),
        every=entry.given("every", 1),
        chance=entry.given("chance", 100, *_NUMBER),
        when=entry.text("when"),
        kinds=entry.texts("kinds"),
        unknown_keys=entry.unknown_keys(),
    )


def _facts(entry: Entry, key: str) -> tuple[str, ...]:
    return tuple(map(normal, entry.texts(key)))


def _topic(entry: Entry) -> Topic:
    return Topic(
        warning=entry.required("warning", str),
        action=entry.text("action"),
        goal=entry.text("goal"),
        facts=_facts(entry, "facts"),
        unknown_keys=entry.unknown_keys(),
    )


def _scenario(entry: Entry) -> Scenario:
    def plans(key: str) -> tuple[tuple[str, ...], ...]:
        return tuple(
            tuple(expect(step, where, str) for step in expect(plan, where, list))
            for plan, where in entry.items(key)
        )

    return Scenario(
        name=entry.text("name"),
        has_plan=entry.word("has_plan", HasPlan.ALWAYS),
        kind=entry.text("kind"),
        vary=_facts(entry, "vary"),
        goal=entry.required("goal", str),
        thoughts=_thoughts(entry),
        expected=plans("expected"),
        forbidden=plans("forbidden"),
        never_uses=entry.texts("never_uses"),
        never_ends_with=entry.texts("never_ends_with"),
        unknown_keys=entry.unknown_keys(),
    )
