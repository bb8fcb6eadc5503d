"""What a game sees: a World, its Agents, and the Activity that a hook is called with.

Facts, actions, goals and kinds are named by their ids. Bad input raises GoapError.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias, TypeVar

from goap_editor.agents.actor import Actor, Doing, Thing
from goap_editor.agents.aims import Aim
from goap_editor.agents.engine import Engine
from goap_editor.agents.ledger import Ledger, Value
from goap_editor.agents.sequencer import Hook, Hooks
from goap_editor.agents.stage import Sensor
from goap_editor.errors import GoapError, look_up
from goap_editor.language.fixed_point import THOUSAND
from goap_editor.model.project import Project

_Result = TypeVar("_Result")
_GameHook: TypeAlias = Callable[["Activity"], object]


class _Beliefs:
    _ledger: Ledger
    _actor: Actor | None = None

    def get(self, fact: str) -> Value:
        """True or False, the name of a value, or a whole number."""
        return self._ledger.get(self._actor, fact)

    def set(self, fact: str, value: Value | float) -> None:
        """A number is rounded, and stops at the end of the range. It overrides a formula."""
        self._ledger.set(self._actor, fact, value)

    def adjust(self, fact: str, amount: int) -> None:
        self._ledger.adjust(self._actor, fact, amount)

    def clear(self, fact: str) -> None:
        """Makes it blank, or hands it back to its formula."""
        self._ledger.clear(self._actor, fact)


class Agent(_Beliefs):
    """`World.spawn` makes one. It sees a shared counter without what others have reserved."""

    _actor: Actor

    def __init__(self, world: "World", actor: Actor) -> None:
        self.world = world
        self.name = actor.name
        self.kind = world._kind_ids[actor.book.kind]
        self._ledger = world._ledger
        self._actor = actor

    def __repr__(self) -> str:
        return f"<Agent {self.name}>"

    @property
    def goal(self) -> str | None:
        return self._actor.aim.id if self._actor.aim else None

    @property
    def plan(self) -> list[str]:
        """The names of the steps that are not finished yet."""
        return list(self._actor.plan[self._actor.step :])

    @property
    def activity(self) -> "Activity | None":
        doing = self._actor.doing
        return self.world._activity(self._actor, doing) if doing else None

    def things(self, queue: str) -> list["str | Agent"]:
        """What it holds from a queue, and then what is set aside for its plan."""
        actor, index = self._actor, self._ledger.queue(queue)
        held = [each.ticket for each in actor.holdings if each.ticket and each.fact.index == index]
        return [self.world._thing(each.thing) for each in (*held, *actor.claims.get(index, ()))]


class Activity:
    """One run of one action. A message that comes after it has ended is ignored."""

    def __init__(self, agent: Agent, doing: Doing) -> None:
        self.agent = agent
        self.id = doing.deed.id
        self.name = doing.deed.filling.name
        self.arguments = dict(doing.deed.filling.arguments)
        self.data = dict(doing.deed.action.data)
        self.started = doing.since
        self._doing = doing

    def succeed(self) -> None:
        self._report(succeeded=True)

    def fail(self) -> None:
        self._report(succeeded=False)

    def _report(self, *, succeeded: bool) -> None:
        if self._doing.message is None:
            self._doing.message = succeeded


class World(_Beliefs):
    """With `rehearse` there is no game: the cast arrives, and dice decide the sensed effects."""

    def __init__(
        self,
        project: Project,
        *,
        seed: int = 1,
        rehearse: bool = False,
        requests_per_tick: int | None = None,
        work_per_request: int | None = None,
    ) -> None:
        if not isinstance(project, Project):
            raise TypeError("World() takes what load() returns, as in World(load(path)).")
        given = {"requests_per_tick": requests_per_tick, "work_per_request": work_per_request}
        settings: dict[str, Any] = {name: n for name, n in given.items() if n is not None}
        for name, number in {**settings, "seed": seed}.items():
            if not isinstance(number, int):
                raise GoapError(f"{name} must be a whole number, not {number!r}.")
        self._trouble: Exception | None = None
        self._engine = Engine(replace(project, **settings), seed, rehearses=rehearse)
        self._ledger = Ledger(self._engine.stage)
        self._kind_ids = {"": ""} | {kind.name: kind.id or kind.name for kind in project.agents}

    @property
    def ticks(self) -> int:
        return self._engine.stage.tick

    @property
    def agents(self) -> list[Agent]:
        return [self._agent(a) for a in self._engine.stage.actors.values() if not a.is_leaving]

    def tick(self) -> None:
        """If a hook, a sensor or the generator raises, the tick is finished first."""
        if self._engine.is_busy:
            raise GoapError("tick() cannot be called from a hook or a sensor.")
        self._engine.tick()
        self._raise_trouble()

    def spawn(self, kind: str = "", *, name: str = "") -> Agent:
        """With no kind, an agent that has every action and goal."""
        kinds = {kind_id: each for each, kind_id in self._kind_ids.items()}
        return self._agent(self._engine.spawn(look_up("kind of agent", kinds, kind), name))

    def remove(self, agent: Agent) -> None:
        """What it holds goes back. From a hook, that waits for the end of the tick."""
        self._own(agent)._actor.is_leaving = True
        self._engine.when_free(partial(self._engine.remove, agent._actor))
        self._raise_trouble()

    def bind(
        self,
        action: str,
        *,
        start: _GameHook | None = None,
        tick: _GameHook | None = None,
        finish: _GameHook | None = None,
        abort: _GameHook | None = None,
        waits: bool = False,
    ) -> None:
        """Every start is followed by one finish or one abort. A failure is an abort.

        If it `waits`, it has no duration and no chance to fail: it runs until the game calls
        `succeed` or `fail` on its Activity.
        """

        def hook(call: _GameHook | None) -> Hook | None:
            return call and self._guarded(lambda actor, doing: call(self._activity(actor, doing)))

        look_up("action", {a.id or a.name: a for a in self._engine.stage.project.actions}, action)
        self._engine.sequencer.hooks[action] = Hooks(
            hook(start), hook(tick), hook(finish), hook(abort), waits
        )

    def add_sensor(
        self, fact: str, sense: Callable[[Any], Value | float], *, every: int = 1
    ) -> None:
        """`sense` gets the Agent, or this World for a shared fact.

        It is asked every so many ticks or, with 0, only when a plan or a step needs the fact.
        """
        found = self._ledger.settable(fact)

        def ask(actor: Actor | None) -> int:
            return self._ledger.number(found, sense(self._agent(actor) if actor else self))

        self._engine.stage.sensors[found] = Sensor(found, self._guarded(ask), max(every, 0))

    def set_goal_generator(self, generate: Callable[[Agent], Mapping[str, float] | None]) -> None:
        """`generate` gives a priority for each goal that applies, or None for the designed ones."""

        def priorities(actor: Actor) -> dict[Aim, int] | None:
            given, aims = generate(self._agent(actor)), {aim.id: aim for aim in actor.book.aims}
            if given is None:
                return None
            if not all(map(math.isfinite, given.values())):
                raise GoapError(f"A priority must be a finite number: {dict(given)}.")
            return {look_up("goal", aims, goal): round(n * THOUSAND) for goal, n in given.items()}

        self._engine.generator.priorities = self._guarded(priorities)

    def queue(self, queue: str) -> list[str | Agent]:
        """What is in line and set aside for nobody, the longest waiting first."""
        line = self._engine.stage.commons.lines[self._ledger.queue(queue)]
        return [self._thing(ticket.thing) for ticket in line]

    def add_to_queue(self, queue: str, thing: str | Agent) -> None:
        commons, index = self._engine.stage.commons, self._ledger.queue(queue)
        if isinstance(thing, Agent) != (index in commons.of_agents):
            what = "agents" if index in commons.of_agents else "the names of things"
            raise GoapError(f'The queue "{queue}" takes {what}.')
        if self._has(index, item := self._item(thing)):
            raise GoapError(f'The queue "{queue}" has {thing!r} already.')
        if isinstance(item, int):
            if item not in self._engine.stage.actors:
                raise GoapError(f"{thing!r} has left.")
            commons.joined.add((index, item))
        commons.put(index, item)

    def remove_from_queue(self, queue: str, thing: str | Agent) -> None:
        """Whoever counts on it gives up their plan. From a hook, at the end of the tick."""
        if not self._has(index := self._ledger.queue(queue), item := self._item(thing)):
            raise GoapError(f'The queue "{queue}" does not have {thing!r}.')
        self._engine.when_free(partial(self._engine.withdraw, index, item))
        self._raise_trouble()

    def _guarded(self, call: Callable[..., _Result]) -> Callable[..., _Result | None]:
        """An exception from the game's code must not leave the world half changed."""

        def guarded(*arguments: object) -> _Result | None:
            try:
                return call(*arguments)
            except Exception as error:
                self._trouble = self._trouble or error
                return None

        return guarded

    def _raise_trouble(self) -> None:
        if self._trouble and not self._engine.is_busy:
            trouble, self._trouble = self._trouble, None
            raise trouble

    def _own(self, agent: Agent) -> Agent:
        if agent.world is not self:
            raise GoapError(f"{agent!r} belongs to another world.")
        return agent

    def _item(self, thing: str | Agent) -> Thing:
        return self._own(thing)._actor.number if isinstance(thing, Agent) else thing

    def _has(self, index: int, thing: Thing) -> bool:
        in_line = any(each.thing == thing for each in self._engine.stage.commons.lines[index])
        return in_line or self._engine.keeper_of(index, thing) is not None

    def _agent(self, actor: Actor) -> Agent:
        if not isinstance(actor.handle, Agent):
            actor.handle = Agent(self, actor)
        return actor.handle

    def _activity(self, actor: Actor, doing: Doing) -> Activity:
        if not isinstance(doing.handle, Activity):
            doing.handle = Activity(self._agent(actor), doing)
        return doing.handle

    def _thing(self, thing: Thing) -> str | Agent:
        return thing if isinstance(thing, str) else self._agent(self._engine.stage.actors[thing])


def engine_of(world: World) -> Engine:
    return world._engine
