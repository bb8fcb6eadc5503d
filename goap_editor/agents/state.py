"""The whole state of a world as plain data, and back. A recording is made of these.

What is empty or absent is left out. Facts, goals and actions go by name.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from goap_editor.agents.actor import Actor, Doing, Holding, Setback, Ticket, Totals
from goap_editor.agents.aims import Aim, Standing
from goap_editor.agents.engine import Engine
from goap_editor.agents.generator import overruled
from goap_editor.agents.scheduler import Request
from goap_editor.agents.stage import Record
from goap_editor.compiler.fact_inference import number_for
from goap_editor.errors import GoapError
from goap_editor.language.fixed_point import cost_as_number
from goap_editor.model.semantics import Fact

State: TypeAlias = dict[str, Any]


def state_of(engine: Engine) -> State:
    stage, commons = engine.stage, engine.stage.commons
    lines = {commons.facts[index].name: line for index, line in commons.lines.items()}
    world = {
        "beliefs": _beliefs(sorted(stage.domain.agent_rules.shared, key=hash), commons.values),
        "queues": {name: [each.thing for each in line] for name, line in lines.items()},
        "arrived": dict(stage.arrived),
        "totals": _counts(engine.totals()),
        "actions": {name: _counts(record) for name, record in stage.records.items()},
        "inner": {
            "tickets": commons.tickets,
            "places": {name: [each.number for each in line] for name, line in lines.items()},
            "requests": [
                _request(r) for r in (*engine.scheduler.unfinished, *engine.scheduler.waiting)
            ],
        },
    }
    agents = {str(number): _agent(engine, actor) for number, actor in stage.actors.items()}
    return {"world": world, "agents": agents}


def _beliefs(facts: Iterable[Fact], values: Sequence[int]) -> State:
    return {fact.name: fact.thought(fact.clamp(values[fact.index])) for fact in facts}


def _counts(holder: Totals | Record) -> State:
    return {name: getattr(holder, name) for name in holder.__slots__}


def _request(request: Request) -> list[object]:
    numbers = [actor.number for actor in request.actors]
    lists = map(list, (request.situation, request.values, request.left_out))
    return [numbers, request.is_second_try, request.allowed, *lists]


def _agent(engine: Engine, actor: Actor) -> State:
    facts, doing = engine.stage.commons.facts, actor.doing
    # A copy is looked at, since being recorded must not change an agent.
    seen = Actor(
        actor.number,
        "",
        actor.book,
        actor.values.copy(),
        actor.overridden,
        dict(actor.formula_inputs),
        reserved=actor.reserved,
    )
    engine.stage.look(seen)
    aims = actor.book.aims
    designed = (aim.standing(seen.values) for aim in aims)
    standings = dict(zip(aims, overruled(actor, designed), strict=True))
    state = {
        "name": actor.name,
        "kind": actor.book.kind,
        "beliefs": _beliefs(actor.book.own, seen.values),
        "priorities": {a.name: cost_as_number(s.priority) for a, s in standings.items()},
        "goals": {aim.name: _status(actor, aim, each) for aim, each in standings.items()},
        "goal": actor.aim and actor.aim.name,
        "plan": list(actor.plan),
        "step": actor.step,
        "action": doing and doing.deed.filling.name,
        "since": doing and doing.since,
        "reserved": {facts[index].name: amount for index, amount in sorted(actor.reserved.items())},
        "holds": [[h.fact.name, h.ticket.thing if h.ticket else h.amount] for h in actor.holdings],
        "left_out": {name: end for name, end in actor.bans.items() if end > engine.stage.tick},
        "totals": _counts(actor.totals),
        "inner": _filled(_inner(actor, facts)),
    }
    return _filled(state)


def _status(actor: Actor, aim: Aim, standing: Standing) -> str:
    for status, holds in (
        ("pursued", aim is actor.aim),
        ("done", aim in actor.done),
        ("off", not standing.applies),
        ("met", standing.is_met),
        ("asked", aim is actor.wanted),
        ("no-plan", aim in actor.setbacks),
    ):
        if holds:
            return status
    return "open"


def _inner(actor: Actor, facts: Sequence[Fact]) -> State:
    """What only the Python engine needs, to go on from here."""
    doing = actor.doing
    return {
        "until": doing and doing.until,
        "hopes": doing and list(doing.hopes),
        "ignores_when": not actor.minds_when,
        "wanted": actor.wanted and actor.wanted.name,
        "put_aside": sorted(aim.name for aim in actor.put_aside),
        "overridden": sorted(actor.overridden),
        "formulas": [
            [i, inputs, actor.values[i]] for i, inputs in sorted(actor.formula_inputs.items())
        ],
        "claims": [
            [index, *ticket] for index in sorted(actor.claims) for ticket in actor.claims[index]
        ],
        "holds": [
            [h.ticket.number if h.ticket else 0, [*map(list, h.flags)], h.is_for_this_plan]
            for h in actor.holdings
        ],
        "setbacks": {aim.name: [list(s.situation), *s[1:]] for aim, s in actor.setbacks.items()},
    }


def _filled(state: Mapping[str, object]) -> State:
    return {key: each for key, each in state.items() if each}


def restore(engine: Engine, tick: int, state: State) -> None:
    """Into a new engine of the same project. Raises GoapError if the state does not fit it."""
    try:
        _restore(engine, tick, state)
    except (LookupError, TypeError, ValueError, AttributeError, StopIteration) as error:
        raise GoapError(f"Tick {tick} does not fit this project, so it cannot go on.") from error


def _restore(engine: Engine, tick: int, state: State) -> None:
    stage, commons, world = engine.stage, engine.stage.commons, state["world"]
    facts, inner = stage.domain.facts, world["inner"]
    stage.tick, stage.arrived, commons.tickets = tick, dict(world["arrived"]), inner["tickets"]
    stage.records = {name: Record(**counts) for name, counts in world["actions"].items()}
    _believe(commons.values, facts, world["beliefs"])
    for name, things in world["queues"].items():
        commons.lines[facts[name].index] = list(map(Ticket, inner["places"][name], things))
    stage.actors = {
        int(n): _actor(engine, int(n), each)
        for n, each in sorted(state["agents"].items(), key=lambda pair: int(pair[0]))
    }
    stage.departed = Totals()
    present = _counts(engine.totals())
    stage.departed = Totals(**{name: world["totals"][name] - present[name] for name in present})
    for index, line in commons.lines.items():
        actors = stage.actors.values()
        claimed = [ticket for actor in actors for ticket in actor.claims.get(index, ())]
        held = [h.ticket for a in actors for h in a.holdings if h.ticket and h.fact.index == index]
        commons.values[index] = len(line) + len(claimed)
        commons.joined |= {
            (index, t.thing) for t in (*line, *claimed, *held) if isinstance(t.thing, int)
        }
    for numbers, is_second_try, allowed, situation, values, left_out in inner["requests"]:
        asking = [stage.actors[number] for number in numbers]
        engine.scheduler.enter(
            Request(
                tuple(situation), asking, is_second_try, tuple(values), tuple(left_out), allowed
            )
        )


def _believe(values: list[int], facts: Mapping[str, Fact], beliefs: State) -> None:
    for name, thought in beliefs.items():
        values[facts[name].index] = number_for(facts[name], thought, must_fit=True)


def _actor(engine: Engine, number: int, state: State) -> Actor:
    book, inner = engine.stage.book(state.get("kind", "")), state.get("inner", {})
    facts, aims = book.domain.facts, {aim.name: aim for aim in book.aims}
    actor = Actor(
        number,
        state["name"],
        book,
        list(book.domain.start),
        set(inner.get("overridden", ())),
        aim=aims[state["goal"]] if "goal" in state else None,
        plan=tuple(state.get("plan", ())),
        step=state.get("step", 0),
        minds_when=not inner.get("ignores_when"),
        wanted=aims[inner["wanted"]] if "wanted" in inner else None,
        reserved={facts[name].index: n for name, n in state.get("reserved", {}).items()},
        bans=dict(state.get("left_out", {})),
        done={aims[name] for name, status in state.get("goals", {}).items() if status == "done"},
        put_aside={aims[name] for name in inner.get("put_aside", ())},
        setbacks={
            aims[n]: Setback(tuple(s), *rest) for n, (s, *rest) in inner.get("setbacks", {}).items()
        },
        totals=Totals(**state["totals"]),
    )
    _believe(actor.values, facts, state.get("beliefs", {}))
    for index, inputs, value in inner.get("formulas", ()):
        actor.formula_inputs[index], actor.values[index] = inputs, value
    for index, amount in actor.reserved.items():
        engine.stage.commons.reserved[index] += amount
    for index, *ticket in inner.get("claims", ()):
        actor.claims.setdefault(index, []).append(Ticket(*ticket))
    for (name, what), (place, flags, is_fresh) in zip(
        state.get("holds", ()), inner.get("holds", ()), strict=True
    ):
        ticket = Ticket(place, what) if place else None
        actor.holdings.append(
            Holding(facts[name], 1 if place else what, ticket, tuple(map(tuple, flags)), is_fresh)
        )
    deeds = book.script(actor.values).deeds
    steps = [deeds[name] for name in actor.plan]
    if "action" in state:
        since = state["since"]
        actor.doing = Doing(
            steps[actor.step], since, inner.get("until", since), tuple(inner.get("hopes", ()))
        )
    return actor
