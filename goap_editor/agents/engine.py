"""One tick of a world, and the coming and going of its agents."""

from collections import deque
from collections.abc import Callable
from dataclasses import fields
from operator import attrgetter

from goap_editor.agents.actor import Actor, Thing, Totals
from goap_editor.agents.generator import Generator
from goap_editor.agents.happenings import Happenings, arrivals
from goap_editor.agents.sequencer import GONE, Sequencer
from goap_editor.agents.stage import Stage
from goap_editor.model.project import Project


class Engine:
    """When it `rehearses` there is no game: the cast arrives, and dice decide sensed effects."""

    def __init__(self, project: Project, seed: int, *, rehearses: bool) -> None:
        self.stage = Stage(project, seed, rehearses=rehearses)
        self.sequencer = Sequencer(self.stage)
        self.generator = Generator(self.stage, self.sequencer)
        self.scheduler = self.generator.scheduler
        self.after_tick: list[Callable[[], object]] = []
        self.is_busy = False
        self._errands: deque[Callable[[], None]] = deque()
        self._happenings = Happenings(self.stage)
        self._let_the_cast_in()

    def totals(self) -> Totals:
        return _summed(self.stage.departed, *(actor.totals for actor in self.stage.actors.values()))

    def spawn(self, kind: str, name: str = "") -> Actor:
        stage, book = self.stage, self.stage.book(kind)
        stage.arrived[kind] = count = stage.arrived.get(kind, 0) + 1
        number = sum(stage.arrived.values())
        name = name or f"{kind or 'Agent'} {count}"
        actor = Actor(number, name, book, list(book.domain.start), set(book.overridden))
        stage.actors[number] = actor
        stage.look(actor)
        stage.note(actor, "arrive")
        return actor

    def when_free(self, errand: Callable[[], None]) -> None:
        """What a hook asks for waits until the engine is between steps of its own."""
        self._errands.append(errand)
        if self.is_busy:
            return
        self.is_busy = True
        try:
            while self._errands:
                self._errands.popleft()()
        finally:
            self.is_busy = False

    def remove(self, actor: Actor) -> None:
        stage = self.stage
        if actor.number not in stage.actors:
            return
        self.scheduler.withdraw(actor)
        self.sequencer.give_up_everything(actor)
        for index in sorted(stage.commons.of_agents):
            if (index, actor.number) in stage.commons.joined:
                self.withdraw(index, actor.number)
        del stage.actors[actor.number]  # Only now, since the hooks above may name it.
        stage.departed = _summed(stage.departed, actor.totals)
        stage.note(actor, "leave")

    def keeper_of(self, index: int, thing: Thing) -> Actor | None:
        """The agent that has claimed the thing, or holds it."""
        for actor in self.stage.actors.values():
            held = (each.ticket for each in actor.holdings if each.fact.index == index)
            if any(each and each.thing == thing for each in (*actor.claims.get(index, ()), *held)):
                return actor
        return None

    def withdraw(self, index: int, thing: Thing) -> None:
        """Takes a thing out of a queue for good. Whoever counted on it must think again."""
        if keeper := self.keeper_of(index, thing):
            self.sequencer.abort(keeper, GONE)
            held = (each for each in keeper.holdings if each.ticket and each.ticket.thing == thing)
            self.stage.commons.take_back(keeper, held)
        self.stage.commons.withdraw(index, thing)

    def tick(self) -> None:
        self.when_free(self._advance)
        for listener in self.after_tick:
            listener()

    def _advance(self) -> None:
        stage = self.stage
        stage.tick += 1
        self.scheduler.begin_tick()
        self._let_the_cast_in()
        self._happenings.advance()
        if stage.sensors:
            self._poll()
        actors = list(stage.actors.values())
        self._let_act(actors)
        self.scheduler.serve()
        self._take_stock(actors)

    def _let_the_cast_in(self) -> None:
        for kind in arrivals(self.stage.project, self.stage.tick) if self.stage.rehearses else ():
            self.spawn(kind)

    def _poll(self) -> None:
        stage = self.stage
        due = [
            each
            for each in stage.sensors.values()
            if each.every and not (stage.tick - 1) % each.every
        ]
        stage.sense(None, (each for each in due if each.fact in stage.domain.agent_rules.shared))
        if own := [each for each in due if each.fact not in stage.domain.agent_rules.shared]:
            for actor in list(stage.actors.values()):
                stage.sense(actor, own)

    def _let_act(self, actors: list[Actor]) -> None:
        now, sequencer, think = self.stage.tick, self.sequencer, self.generator.think
        has_hooks = bool(sequencer.hooks)
        for actor in actors:
            doing = actor.doing
            if doing and (has_hooks or doing.message is not None or now >= (doing.until or 0)):
                sequencer.carry_on(actor, doing)
        for actor in actors:  # Only now, so that all of them see what was given back.
            doing = actor.doing
            if actor.book.overwrites_formulas:  # It must not miss a change to their inputs.
                self.stage.look(actor)
            if actor.is_leaving or (doing and not doing.deed.action.timing.interruptible):
                continue
            think(actor)
            if actor.doing is None and actor.aim:
                sequencer.start_next(actor)
                if actor.aim is None:
                    think(actor)

    def _take_stock(self, actors: list[Actor]) -> None:
        for actor in actors:
            if actor.is_leaving:
                self.remove(actor)
            elif actor.doing:
                actor.totals.busy += 1
            elif actor.wanted:
                actor.totals.waiting += 1
            else:
                actor.totals.idle += 1


_numbers = attrgetter(*(each.name for each in fields(Totals)))


def _summed(*parts: Totals) -> Totals:
    return Totals(*map(sum, zip(*map(_numbers, parts), strict=True)))
