"""Snapshots: the whole state of a world as plain data, and back. A recording is made of these.

What is empty or absent is left out. Facts, goals and actions go by name.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from goap_editor.compiler.fact_inference import number_for
from goap_editor.errors import GoapError
from goap_editor.language.fixed_point import cost_as_number
from goap_editor.model.semantics import Fact
from goap_editor.runtime.agent import (
    AgentState,
    FailedRequest,
    Holding,
    RunningAction,
    Ticket,
    Totals,
)
from goap_editor.runtime.context import ActionRecord
from goap_editor.runtime.engine import Engine
from goap_editor.runtime.goal_generator import overruled
from goap_editor.runtime.goal_slot import GoalSlot, GoalStatus
from goap_editor.runtime.scheduler import Request

State: TypeAlias = dict[str, Any]


def state_of(engine: Engine) -> State:
    context, blackboard = engine.context, engine.context.blackboard
    lines = {blackboard.facts[index].name: line for index, line in blackboard.lines.items()}
    world = {
        "beliefs": _beliefs(sorted(context.domain.agent_rules.shared, key=hash), blackboard.values),
        "queues": {name: [each.thing for each in line] for name, line in lines.items()},
        "arrived": dict(context.arrived),
        "totals": _counts(engine.totals()),
        "actions": {name: _counts(record) for name, record in context.records.items()},
        "inner": {
            "tickets": blackboard.tickets,
            "places": {name: [each.number for each in line] for name, line in lines.items()},
            "requests": [
                _request(r) for r in (*engine.scheduler.unfinished, *engine.scheduler.waiting)
            ],
        },
    }
    agents = {str(number): _agent_data(engine, agent) for number, agent in context.agents.items()}
    return {"world": world, "agents": agents}


def _beliefs(facts: Iterable[Fact], values: Sequence[int]) -> State:
    return {fact.name: fact.thought(fact.clamp(values[fact.index])) for fact in facts}


def _counts(holder: Totals | ActionRecord) -> State:
    return {name: getattr(holder, name) for name in holder.__slots__}


def _request(request: Request) -> list[object]:
    numbers = [agent.number for agent in request.agents]
    lists = map(list, (request.situation, request.values, request.left_out))
    return [numbers, request.is_second_try, request.allowed, *lists]


def _agent_data(engine: Engine, agent: AgentState) -> State:
    facts, running = engine.context.blackboard.facts, agent.running
    # A copy is looked at, since being recorded must not change an agent.
    seen = AgentState(
        agent.number,
        "",
        agent.kind,
        agent.values.copy(),
        agent.overridden,
        dict(agent.formula_inputs),
        reserved=agent.reserved,
    )
    engine.context.refresh(seen)
    slots = agent.kind.slots
    designed = (slot.status(seen.values) for slot in slots)
    statuses = dict(zip(slots, overruled(agent, designed), strict=True))
    data = {
        "name": agent.name,
        "kind": agent.kind.name,
        "beliefs": _beliefs(agent.kind.own, seen.values),
        "priorities": {a.name: cost_as_number(s.priority) for a, s in statuses.items()},
        "goals": {slot.name: _status(agent, slot, each) for slot, each in statuses.items()},
        "goal": agent.slot and agent.slot.name,
        "plan": list(agent.plan),
        "step": agent.step,
        "action": running and running.prepared.ground.name,
        "since": running and running.since,
        "reserved": {facts[index].name: amount for index, amount in sorted(agent.reserved.items())},
        "holds": [[h.fact.name, h.ticket.thing if h.ticket else h.amount] for h in agent.holdings],
        "left_out": {name: end for name, end in agent.bans.items() if end > engine.context.tick},
        "totals": _counts(agent.totals),
        "inner": _filled(_inner(agent, facts)),
    }
    return _filled(data)


def _status(agent: AgentState, slot: GoalSlot, status: GoalStatus) -> str:
    for word, holds in (
        ("pursued", slot is agent.slot),
        ("done", slot in agent.done),
        ("off", not status.applies),
        ("met", status.is_met),
        ("asked", slot is agent.wanted),
        ("no-plan", slot in agent.failed_requests),
    ):
        if holds:
            return word
    return "open"


def _inner(agent: AgentState, facts: Sequence[Fact]) -> State:
    """What only the Python engine needs, to go on from here."""
    running = agent.running
    return {
        "until": running and running.until,
        "hopes": running and list(running.hopes),
        "ignores_when": not agent.minds_when,
        "wanted": agent.wanted and agent.wanted.name,
        "put_aside": sorted(slot.name for slot in agent.put_aside),
        "overridden": sorted(agent.overridden),
        "formulas": [
            [i, inputs, agent.values[i]] for i, inputs in sorted(agent.formula_inputs.items())
        ],
        "claims": [
            [index, *ticket] for index in sorted(agent.claims) for ticket in agent.claims[index]
        ],
        "holds": [
            [h.ticket.number if h.ticket else 0, [*map(list, h.flags)], h.is_for_this_plan]
            for h in agent.holdings
        ],
        "setbacks": {
            slot.name: [list(s.situation), *s[1:]] for slot, s in agent.failed_requests.items()
        },
    }


def _filled(data: Mapping[str, object]) -> State:
    return {key: each for key, each in data.items() if each}


def restore(engine: Engine, tick: int, data: State) -> None:
    """Into a new engine of the same project. Raises GoapError if the state does not fit it."""
    try:
        _restore(engine, tick, data)
    except (LookupError, TypeError, ValueError, AttributeError, StopIteration) as error:
        raise GoapError(f"Tick {tick} does not fit this project, so it cannot go on.") from error


def _restore(engine: Engine, tick: int, data: State) -> None:
    context, blackboard, world = engine.context, engine.context.blackboard, data["world"]
    facts, inner = context.domain.facts, world["inner"]
    context.tick, context.arrived, blackboard.tickets = (
        tick,
        dict(world["arrived"]),
        inner["tickets"],
    )
    context.records = {name: ActionRecord(**counts) for name, counts in world["actions"].items()}
    _believe(blackboard.values, facts, world["beliefs"])
    for name, things in world["queues"].items():
        blackboard.lines[facts[name].index] = list(map(Ticket, inner["places"][name], things))
    context.agents = {
        int(n): _restored_agent(engine, int(n), each)
        for n, each in sorted(data["agents"].items(), key=lambda pair: int(pair[0]))
    }
    context.departed = Totals()
    present = _counts(engine.totals())
    context.departed = Totals(**{name: world["totals"][name] - present[name] for name in present})
    for index, line in blackboard.lines.items():
        present_agents = context.agents.values()
        claimed = [ticket for agent in present_agents for ticket in agent.claims.get(index, ())]
        held = [
            h.ticket
            for a in present_agents
            for h in a.holdings
            if h.ticket and h.fact.index == index
        ]
        blackboard.values[index] = len(line) + len(claimed)
        blackboard.joined |= {
            (index, t.thing) for t in (*line, *claimed, *held) if isinstance(t.thing, int)
        }
    for numbers, is_second_try, allowed, situation, values, left_out in inner["requests"]:
        asking = [context.agents[number] for number in numbers]
        engine.scheduler.enter(
            Request(
                tuple(situation), asking, is_second_try, tuple(values), tuple(left_out), allowed
            )
        )


def _believe(values: list[int], facts: Mapping[str, Fact], beliefs: State) -> None:
    for name, thought in beliefs.items():
        values[facts[name].index] = number_for(facts[name], thought, must_fit=True)


def _restored_agent(engine: Engine, number: int, data: State) -> AgentState:
    compiled, inner = (
        engine.context.kind_named(data.get("kind", "")),
        data.get("inner", {}),
    )
    facts, slots = compiled.domain.facts, {slot.name: slot for slot in compiled.slots}
    agent = AgentState(
        number,
        data["name"],
        compiled,
        list(compiled.domain.start),
        set(inner.get("overridden", ())),
        slot=slots[data["goal"]] if "goal" in data else None,
        plan=tuple(data.get("plan", ())),
        step=data.get("step", 0),
        minds_when=not inner.get("ignores_when"),
        wanted=slots[inner["wanted"]] if "wanted" in inner else None,
        reserved={facts[name].index: n for name, n in data.get("reserved", {}).items()},
        bans=dict(data.get("left_out", {})),
        done={slots[name] for name, status in data.get("goals", {}).items() if status == "done"},
        put_aside={slots[name] for name in inner.get("put_aside", ())},
        failed_requests={
            slots[n]: FailedRequest(tuple(s), *rest)
            for n, (s, *rest) in inner.get("setbacks", {}).items()
        },
        totals=Totals(**data["totals"]),
    )
    _believe(agent.values, facts, data.get("beliefs", {}))
    for index, inputs, value in inner.get("formulas", ()):
        agent.formula_inputs[index], agent.values[index] = inputs, value
    for index, amount in agent.reserved.items():
        engine.context.blackboard.reserved[index] += amount
    for index, *ticket in inner.get("claims", ()):
        agent.claims.setdefault(index, []).append(Ticket(*ticket))
    for (name, what), (place, flags, is_fresh) in zip(
        data.get("holds", ()), inner.get("holds", ()), strict=True
    ):
        ticket = Ticket(place, what) if place else None
        agent.holdings.append(
            Holding(facts[name], 1 if place else what, ticket, tuple(map(tuple, flags)), is_fresh)
        )
    actions = compiled.variant(agent.values).actions
    steps = [actions[name] for name in agent.plan]
    if "action" in data:
        since = data["since"]
        agent.running = RunningAction(
            steps[agent.step], since, inner.get("until", since), tuple(inner.get("hopes", ()))
        )
    return agent
