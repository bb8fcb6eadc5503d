"""A world in a runtime, seen through its recording, beside the same world in Python."""

import random
from dataclasses import replace

import pytest

from goap_editor import GoapError, Recorder, World
from goap_editor.formats.export.writer import fingerprint_of
from goap_editor.formats.recording.reader import Recording
from goap_editor.work import finish
from tests.runtime.test_agents import designed, goal, run
from tests.runtime.test_agents_in_trouble import AXE, CHOP, TAKE, WOOD
from tests.support.projects import action, from_json, project, sample
from tests.support.random_worlds import DESKS, TOOLS, random_world


def frames_in(path):
    recording = Recording(path)
    finish(recording.scan())
    assert not recording.damage
    return list(recording.frames_after(None))


def told(frame):
    """Without how often a hopeless goal was tried again, which is each engine's own affair."""

    def filled(part):
        if not isinstance(part, dict):
            return part
        kept = ((key, filled(each)) for key, each in part.items() if key not in ("inner", "goals"))
        return {key: each for key, each in kept if each}

    events = (each for each in frame.events if each["event"] != "no-plan")
    return filled(frame.state), sorted(events, key=lambda each: each.get("agent", 0))


def rehearsed(runtime, designed, ticks, seed=1):
    runtime.load(designed)
    runtime.ask("begin", seed, 1, path := runtime.folder / "run.jsonl")
    runtime.ask("tick", ticks)
    assert Recording(path).fingerprint == fingerprint_of(designed)
    return frames_in(path)


def runs_alike(runtime, designed, ticks, seed=1):
    """They may part only in a tick in which one of them retries a goal and the other does not."""
    world = World(designed, seed=seed, rehearse=True)
    with Recorder(world, path := runtime.folder / "python.jsonl"):
        run(world, ticks)
    pairs = zip(frames_in(path), rehearsed(runtime, designed, ticks, seed), strict=True)
    for ours, theirs in pairs:
        if told(theirs) != told(ours):
            assert retries(theirs) != retries(ours), f"at tick {ours.tick} with the seed {seed}"
            return False
    return True


def retries(frame):
    return sorted((e["agent"], e["goal"]) for e in frame.events if e["event"] == "no-plan")


def without_ties(seed):
    """No two plans cost the same, or differ only in their order. Nobody waits for the scheduler."""
    content, dice = random_world(seed), random.Random(seed)
    order = {
        "Sit": ["armed"],
        "Return tool": ["not seated"],
        "Go {to}": ["not seated", "not armed or at == yard"],
    }
    for each in content["actions"]:
        each["requisites"] += order.get(each["name"], [])
        each["cost"] = f"{each['cost']} + {dice.randint(1, 999) / 1000}"
    return content | {"requests_per_tick": 99, "work_per_request": 9999}


@pytest.mark.parametrize("name", ["hospital", "city", "guard"])
def test_the_samples_run_as_in_python(runtime, name):
    assert runs_alike(runtime, replace(sample(name), requests_per_tick=99), 200)


def test_agents_share_an_axe_as_they_do_in_python(runtime):
    urgent = goal("Be safe", "safe", when="armed", priority=5, resets=["not safe"], pursued="once")
    keys = {"facts": AXE, "agents": [{"name": "Man"}], "cast": [{"kind": "Man", "count": 3}]}
    actions = [TAKE, CHOP | {"fail_chance": 30}, action("Fight", "armed", "safe")]
    assert runs_alike(runtime, designed(actions, [WOOD, urgent], requests_per_tick=9, **keys), 150)


def test_random_worlds_run_as_in_python(runtime):
    alike = [runs_alike(runtime, from_json(without_ties(seed)), 120, seed) for seed in range(12)]
    assert sum(alike) >= 10


def test_nothing_is_lost_or_doubled(runtime):
    for seed in range(12):
        for frame in rehearsed(runtime, from_json(random_world(seed)), 120, seed):
            agents = frame.agents.values()
            held = [each for agent in agents for each in agent.get("holds", ())]
            tools = frame.world["queues"]["tools"] + [what for n, what in held if n == "tools"]
            claimed = sum(agent.get("reserved", {}).get("tools", 0) for agent in agents)
            assert len(tools) == len(set(tools)) == len(TOOLS) - claimed
            desks = frame.world["beliefs"]["desks"]
            assert desks + sum(amount for name, amount in held if name == "desks") == DESKS


def test_a_hard_request_holds_up_no_other(runtime):
    moves = [action(f"{x}{y}", "", f"a {x} 2; b {y} 2") for x in ("+=", "-=") for y in ("+=", "-=")]
    busy = designed(
        [*moves, action("Nod", "", "done")],
        [goal("Hard", "a == 1; b == 1", kinds=["Sage"]), goal("Easy", "done", kinds=["Page"])],
        agents=[{"name": "Sage"}, {"name": "Page"}],
        cast=[{"kind": "Sage", "count": 10}, {"kind": "Page", "count": 1}],
        work_per_request=1,
    )
    assert rehearsed(runtime, busy, 30)[-1].agents["11"]["beliefs"]["done"]


class Game:
    """Does the same to a runtime's world and to a Python one, and holds their answers equal."""

    def __init__(self, runtime, designed):
        self.runtime, self.world, self.heard, self.agents = runtime, World(designed), [], [None]
        self.agents[0] = self.world
        runtime.load(designed)
        runtime.ask("begin", 1, 0, runtime.folder / "game.jsonl")

    def do(self, verb, *words):
        try:
            expected = getattr(self, verb)(*words)
        except GoapError:
            expected = False
        assert self.runtime.ask(verb, *words) == (True if expected is None else expected)
        assert self.runtime.ask("heard") == self.heard
        self.heard.clear()
        return expected

    def bind(self, name, waits):
        def hook(what):
            return lambda activity: self.heard.append(f"{what} {activity.name}")

        hooks = {what: hook(what) for what in ("start", "tick", "finish", "abort")}
        self.world.bind(name, **hooks, waits=bool(waits))

    def sense(self, fact, value, every):
        self.world.add_sensor(fact, lambda _: self.heard.append("sense") or value, every=every)

    def prefer(self, name):
        self.world.set_goal_generator(lambda _: {name: 7})

    def spawn(self, kind):
        self.agents.append(self.world.spawn(kind))

    def remove(self, agent):
        self.world.remove(self.agents[agent])

    def tick(self, ticks):
        run(self.world, ticks)

    def get(self, fact, agent):
        return int(self.agents[agent].get(fact))

    def set(self, fact, agent, value):
        holder = self.agents[agent]
        holder.set(fact, type(holder.get(fact))(value))

    def adjust(self, fact, agent, amount):
        self.agents[agent].adjust(fact, amount)

    def clear(self, fact, agent):
        self.agents[agent].clear(fact)

    def things(self, queue, agent):
        things = self.agents[agent].things(queue) if agent else self.world.queue(queue)
        return [getattr(each, "name", each) for each in things]

    def add(self, queue, name):
        self.world.add_to_queue(queue, name)

    def withdraw(self, queue, name):
        self.world.remove_from_queue(queue, name)

    def succeed(self, agent):
        self.agents[agent].activity.succeed()

    def fail(self, agent):
        self.agents[agent].activity.fail()


def test_hooks_messages_and_queues(runtime):
    game = Game(runtime, designed([TAKE, CHOP], [WOOD], facts=AXE))
    for step in (
        *(("bind", "Take", 0), ("bind", "Chop", 1), ("bind", "Typo", 0), ("spawn", "Typo")),
        *(("spawn", ""), ("tick", 9), ("things", "tools", 1), ("succeed", 1), ("tick", 3)),
        *(("fail", 1), ("tick", 1), ("things", "tools", 0), ("tick", 30), ("add", "tools", "axe")),
        *(("add", "tools", "saw"), ("withdraw", "tools", "axe"), ("withdraw", "tools", "axe")),
        *(("tick", 3), ("things", "tools", 1), ("set", "tools", 0, 4), ("remove", 1)),
    ):
        game.do(*step)
    assert game.do("things", "tools", 0) == ["saw"]


def test_facts_sensors_and_a_generator(runtime):
    facts = [
        {"name": "far", "min": 0, "max": 90},
        {"name": "near", "computed": "far < 10"},
        {"name": "hits", "sensed": True},
    ]
    actions = [action("Hit", "near", "hits += 1"), action("Rest", "", "rested")]
    goals = [goal("Win", "hits >= 1"), goal("Nap", "rested", when="far > 99")]
    game = Game(runtime, designed(actions, goals, facts=facts, thoughts={"far": 50}))
    for step in (
        *(("bind", "Hit", 0), ("bind", "Rest", 0), ("spawn", ""), ("get", "near", 1)),
        *(("adjust", "far", 1, 99), ("get", "far", 1), ("set", "far", 0, 1), ("get", "near", 1)),
        *(("set", "far", 1, 3), ("get", "near", 1), ("clear", "far", 1), ("get", "far", 1)),
        *(("sense", "far", 2, 0), ("tick", 1), ("sense", "hits", 1, 5), ("tick", 6)),
        *(("prefer", "Nap"), ("tick", 3)),
    ):
        game.do(*step)
    assert game.do("get", "rested", 1) == 1
    outcomes = frames_in(runtime.folder / "game.jsonl")[-1].world["actions"]["Hit"]
    assert (outcomes["hoped"], outcomes["came_true"]) == (1, 1)


def test_any_name_stays_text_in_a_recording(runtime):
    name = '"; }\\ <b>砍</b> 😀'
    frames = rehearsed(runtime, project(action(name.replace("}", ")"), "", "x"), goal="x"), 1)
    assert frames[1].agents["1"]["action"] == name.replace("}", ")")


def test_an_event_that_stands_in_for_the_game_does_not_happen_in_one(runtime):
    game = Game(runtime, sample("guard"))
    for step in (("spawn", ""), ("set", "player-alive", 1, 0), ("tick", 200)):
        game.do(*step)
    assert game.do("get", "player-alive", 1) == 0
