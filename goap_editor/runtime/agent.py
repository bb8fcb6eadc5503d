"""All that one agent is, as plain data. The other modules of this package change it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from goap_editor.model.semantics import Fact
from goap_editor.runtime.domain import CompiledKind, PreparedAction
from goap_editor.runtime.goal_slot import GoalSlot

Thing: TypeAlias = str | int
"""The name of a thing, or the number of an agent."""


class Ticket(NamedTuple):
    """A thing with its place in line, to which it returns if it was taken in vain."""

    number: int
    thing: Thing


@dataclass(slots=True)
class Holding:
    """A thing from a queue, or some of a borrowed counter."""

    fact: Fact
    amount: int
    ticket: Ticket | None
    flags: tuple[tuple[int, int], ...]
    """The facts that mark it as held, with their values before it was taken."""
    is_for_this_plan: bool = True


@dataclass(slots=True, eq=False)
class RunningAction:
    """One run of one action."""

    prepared: PreparedAction
    since: int
    until: int | None
    """None while it waits for a message."""
    hopes: tuple[int, ...]
    """The value that each of its sensed effects should lead to."""
    message: bool | None = None
    """Whether it succeeded, once the game has said."""
    handle: object = None


class FailedRequest(NamedTuple):
    """A goal had no plan."""

    situation: tuple[object, ...]
    tick: int
    times: int
    since: int = 0
    """The tick of the first of them."""


@dataclass(slots=True)
class Totals:
    """Ticks for the first three."""

    busy: int = 0
    waiting: int = 0
    idle: int = 0
    plans_made: int = 0
    goals_reached: int = 0
    replans: int = 0
    failures: int = 0


@dataclass(slots=True, eq=False)
class AgentState:
    number: int
    name: str
    kind: CompiledKind
    values: list[int]
    """Of every fact. The shared and the computed ones are as of the last look."""
    overridden: set[int]
    formula_inputs: dict[int, str] = field(default_factory=dict)
    slot: GoalSlot | None = None
    plan: tuple[str, ...] = ()
    step: int = 0
    minds_when: bool = True
    """False once its own steps have made the goal's `when` false."""
    running: RunningAction | None = None
    wanted: GoalSlot | None = None
    """The goal for which it waits for a plan."""
    reserved: dict[int, int] = field(default_factory=dict)
    claims: dict[int, list[Ticket]] = field(default_factory=dict)
    holdings: list[Holding] = field(default_factory=list)
    bans: dict[str, int] = field(default_factory=dict)
    """The tick until which each action is left out."""
    done: set[GoalSlot] = field(default_factory=set)
    put_aside: set[GoalSlot] = field(default_factory=set)
    """The goals that it left for a more urgent one, since a plan of its last ended."""
    given: Mapping[GoalSlot, int] | None = None
    """The priorities that the game's own generator gave last."""
    failed_requests: dict[GoalSlot, FailedRequest] = field(default_factory=dict)
    totals: Totals = field(default_factory=Totals)
    is_leaving: bool = False
    handle: object = None
