"""`World`, `Agent`, `Activity` and `Recorder`. Each method is called by position and by keyword."""

import json

import pytest

from goap_editor import Activity, Agent, GoapError, Recorder, World, load
from tests.released.inputs import CAMP, CAMP_EXPORT
from tests.released.shapes import assert_fits

PLENTY = 100  # Of ticks, for anything that happens in the camp.


@pytest.fixture
def world():
    return World(load(CAMP))


def tick(world, times=PLENTY):
    for _ in range(times):
        world.tick()


def tick_until(world, is_so):
    for _ in range(PLENTY):
        world.tick()
        if is_so():
            return
    pytest.fail("It never came to that.")


@pytest.mark.parametrize("path", [CAMP, CAMP_EXPORT], ids=["project", "export"])
def test_an_agent_reaches_its_goals_with_no_hooks(path):
    world = World(load(path))
    assert (world.ticks, world.agents) == (0, [])
    agent = world.spawn("woodcutter")
    tick(world)
    assert (world.ticks, agent.get("logs"), agent.get("rested")) == (PLENTY, 1, True)


def test_in_a_rehearsal_the_cast_arrives():
    world = World(
        project=load(CAMP), seed=7, rehearse=True, requests_per_tick=2, work_per_request=500
    )
    tick(world)
    assert [(each.kind, each.get("logs")) for each in world.agents] == [("woodcutter", 1)] * 2


@pytest.mark.parametrize("rehearse", [False, True])
def test_only_a_rehearsal_writes_a_sensed_fact(rehearse):
    world = World(load(CAMP), rehearse=rehearse, requests_per_tick=None, work_per_request=None)
    hunter = world.spawn("hunter")
    tick(world)
    assert hunter.get("fed") is rehearse


def test_agents_come_and_go(world):
    ann, bob = world.spawn("guest", name="Ann"), world.spawn(kind="woodcutter")
    anyone = world.spawn()
    assert isinstance(ann, Agent)
    assert (ann.name, ann.kind, ann.world) == ("Ann", "guest", world)
    assert (ann.goal, ann.plan, ann.activity) == (None, [], None)
    assert (type(bob.name), anyone.kind, world.agents) == (str, "", [ann, bob, anyone])
    world.remove(ann)
    world.remove(agent=bob)
    assert world.agents == [anyone]


@pytest.mark.parametrize(
    ("whose", "fact", "most"), [("world", "stock", 100), ("agent", "logs", 10)]
)
def test_a_counter_is_set_adjusted_and_cleared(world, whose, fact, most):
    owner = world if whose == "world" else world.spawn("guest")
    owner.set(fact, 2.6)
    owner.adjust(fact, 2)
    assert owner.get(fact) == 5
    owner.clear(fact)
    assert owner.get(fact) == 0
    owner.set(fact=fact, value=1000)
    owner.adjust(fact=fact, amount=-1)
    assert owner.get(fact=fact) == most - 1
    owner.clear(fact=fact)
    assert owner.get(fact) == 0


def test_an_agent_has_flags_choices_and_the_shared_facts(world):
    agent = world.spawn("guest")
    assert_fits([agent.get(fact) for fact in ("daylight", "at", "stock")], [True, "camp", 7])
    agent.set("daylight", False)
    agent.set("at", "forest")
    agent.set("stock", 9)
    assert_fits([agent.get("daylight"), agent.get("at"), world.get("stock")], [False, "forest", 9])


def test_setting_a_computed_fact_overrides_its_formula_until_it_is_cleared(world):
    agent = world.spawn("guest")
    agent.set("daylight", False)
    assert agent.get("gloomy") is True
    agent.set("gloomy", False)
    assert agent.get("gloomy") is False
    agent.clear("gloomy")
    assert agent.get("gloomy") is True


def test_a_queue_holds_names_or_agents(world):
    guest = world.spawn("guest")
    world.add_to_queue("axes", "spare axe")
    world.remove_from_queue("axes", "old axe")
    assert world.queue("axes") == ["new axe", "spare axe"]
    world.add_to_queue(queue="guests", thing=guest)
    assert world.queue(queue="guests") == [guest]
    world.remove_from_queue(queue="guests", thing=guest)
    assert world.queue("guests") == []


def test_an_action_that_waits_runs_until_the_game_reports(world):
    agent, started = world.spawn("woodcutter"), []
    world.bind("go", start=started.append, waits=True)
    tick(world)
    (walk,) = started
    assert isinstance(walk, Activity)
    assert (walk.agent, walk.id, walk.name) == (agent, "go", "Go to forest")
    assert (walk.arguments, walk.data) == ({"place": "forest"}, {})
    assert 0 <= walk.started < world.ticks
    assert (agent.goal, agent.plan) == ("gather", ["Go to forest", "Chop"])
    assert agent.activity == walk
    assert agent.things("axes") == agent.things(queue="axes") == ["old axe"]
    walk.succeed()
    tick_until(world, lambda: agent.get("at") == "forest")


def test_every_start_is_followed_by_a_finish_or_an_abort(world):
    agent, heard, ticked = world.spawn("woodcutter"), [], []
    hooks = {name: lambda _, name=name: heard.append(name) for name in ("start", "finish", "abort")}
    world.bind(action="chop", tick=ticked.append, waits=True, **hooks)
    tick_until(world, lambda: ticked)
    assert ticked[0].data == {"animation": "swing"}
    ticked[0].fail()
    tick_until(world, lambda: heard.count("start") == 2)
    ticked[0].fail()  # It has ended, so this does nothing.
    agent.activity.succeed()
    tick(world)
    assert (heard, agent.get("logs")) == (["start", "abort", "start", "finish"], 1)


def test_what_a_removed_agent_holds_goes_back(world):
    agent, aborted = world.spawn("woodcutter"), []
    world.bind("chop", abort=aborted.append, waits=True)
    tick(world)
    assert world.queue("axes") == ["new axe"]
    world.remove(agent)
    assert (world.queue("axes"), len(aborted)) == (["old axe", "new axe"], 1)


def test_a_sensor_gets_the_agent_or_the_world(world):
    guest, asked = world.spawn("guest"), []
    world.add_sensor("logs", lambda agent: asked.append(agent) or 3)
    world.add_sensor(fact="stock", sense=lambda shared: asked.append(shared) or 42, every=10)
    tick(world)
    assert (guest.get("logs"), world.get("stock")) == (3, 42)
    assert (asked.count(guest), asked.count(world)) == pytest.approx((PLENTY, PLENTY / 10), abs=1)


def test_a_lazy_sensor_is_asked_when_a_plan_needs_its_fact(world):
    agent = world.spawn("woodcutter")
    agent.set("daylight", False)
    world.add_sensor("daylight", lambda _: True, every=0)
    tick_until(world, lambda: agent.get("logs") == 1)


def test_a_goal_generator_replaces_the_designed_priorities(world):
    lazy, keen = world.spawn("woodcutter"), world.spawn("woodcutter")
    world.set_goal_generator(lambda agent: {"rest": 0.5} if agent == lazy else None)
    tick(world)
    assert (lazy.get("rested"), lazy.get("logs"), keen.get("logs")) == (True, 0, 1)
    world.set_goal_generator(generate=lambda _: {"gather": 1})
    tick_until(world, lambda: lazy.get("logs") == 1)


def test_an_exception_in_a_hook_is_raised_by_the_tick(world):
    agent = world.spawn("woodcutter")
    world.bind("chop", start=lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        tick(world)
    tick_until(world, lambda: agent.get("logs") == 1)


@pytest.mark.parametrize(
    "call",
    [
        ("spawn", "?"),
        ("get", "?"),
        ("get", "logs"),
        ("set", "stock", "plenty"),
        ("bind", "?"),
        ("add_sensor", "?", bool),
        ("queue", "stock"),
        ("add_to_queue", "axes", "old axe"),
        ("remove_from_queue", "axes", "?"),
    ],
    ids=str,
)
def test_bad_input_raises(world, call):
    method = getattr(world, call[0])
    with pytest.raises(GoapError):
        method(*call[1:])


def test_a_recorder_records_the_ticks_until_it_is_closed(world, tmp_path):
    first, second = tmp_path / "first.jsonl", tmp_path / "second.jsonl"
    with Recorder(world, str(first)) as entered:
        tick(world, 2)
    assert isinstance(entered, Recorder)
    recorder = Recorder(world=world, path=second)
    tick(world, 2)
    recorder.close()
    tick(world, 2)
    for path, ticks in ((first, [0, 1, 2]), (second, [2, 3, 4])):
        header, *lines = map(json.loads, path.read_text("utf-8").splitlines())
        assert_fits(header, {"format": "goap-recording", "version": int, "name": "Camp", "seed": 1})
        assert [line["tick"] for line in lines] == ticks
