"""The shared facts, and who has reserved or holds what of them.

A thing of a queue is always in just one place: in line, claimed by an agent, or held by one.
"""

from bisect import insort
from collections.abc import Iterable, Mapping, Sequence

from goap_editor.agents.actor import Actor, Holding, Thing, Ticket
from goap_editor.compiler.domain import Domain
from goap_editor.model.project import Project
from goap_editor.model.semantics import Effect, Fact, Operation


class Commons:
    def __init__(self, project: Project, domain: Domain) -> None:
        self.facts = list(domain.facts.values())
        self.values = list(domain.start)
        """Only those of shared facts count. What is reserved is included; what is held is not."""
        self.reserved = [0] * len(self.values)
        self.lines: dict[int, list[Ticket]] = {}
        self.of_agents: set[int] = set()
        self.joined: set[tuple[int, int]] = set()
        """Each queue of agents with each agent that it has, be that in line, claimed or held."""
        self.tickets = 0
        for each in project.declarations:
            if each.queue is not None:
                index = domain.facts[each.name].index
                self.lines[index], self.values[index] = [], 0
                self.of_agents |= set() if each.queue else {index}
                for thing in each.queue:
                    self.put(index, thing)

    def seen_by(self, actor: Actor, fact: Fact) -> int:
        """Without what others have reserved."""
        index = fact.index
        value = self.values[index] - self.reserved[index] + actor.reserved.get(index, 0)
        return value if value > fact.low else fact.low

    def put(self, index: int, thing: Thing) -> None:
        """At the end of the line."""
        self.tickets += 1
        self.lines[index].append(Ticket(self.tickets, thing))
        self.values[index] += 1

    def reserve(self, actor: Actor, needs: Mapping[int, int]) -> None:
        """In place of what it had reserved, and as far as there is any to be had."""
        for index in sorted({*needs, *actor.reserved}):
            fact = self.facts[index]
            amount = min(needs.get(index, 0), self.seen_by(actor, fact) - fact.low)
            self._set_reserved(actor, index, amount)
            if index in self.lines:
                claims, line = actor.claims.pop(index, []), self.lines[index]
                while len(claims) > amount:
                    insort(line, claims.pop())
                claims += [line.pop(0) for _ in range(amount - len(claims))]
                actor.claims |= {index: claims} if claims else {}

    def falls_short(self, actor: Actor, trade: Iterable[tuple[int, int]]) -> bool:
        """Whether something that it had reserved, and is about to take, was taken from outside."""
        return any(
            min(-amount, actor.reserved.get(index, 0))
            > self.seen_by(actor, self.facts[index]) - self.facts[index].low
            for index, amount in trade
        )

    def change(self, effect: Effect) -> None:
        """From outside any plan, so it may take what is reserved."""
        self.values[effect.fact.index] = effect.result(self.values[effect.fact.index])

    def take(
        self,
        actor: Actor,
        fact: Fact,
        amount: int,
        flags: Sequence[tuple[int, int]],
        *,
        borrows: bool,
    ) -> None:
        index = fact.index
        self.reserve(actor, actor.reserved | {index: max(amount, actor.reserved.get(index, 0))})
        amount = min(amount, actor.reserved.get(index, 0))
        self._set_reserved(actor, index, actor.reserved.get(index, 0) - amount)
        self.values[index] -= amount
        if index in self.lines:
            claims = actor.claims.pop(index, [])
            actor.holdings += [Holding(fact, 1, each, tuple(flags)) for each in claims[:amount]]
            actor.claims |= {index: claims[amount:]} if claims[amount:] else {}
        elif borrows and amount:
            actor.holdings.append(Holding(fact, amount, None, tuple(flags)))

    def give(self, actor: Actor, fact: Fact, amount: int) -> None:
        """A queue gets back what the agent holds, or else the agent itself. No thing is made."""
        index, left = fact.index, amount
        for holding in [each for each in actor.holdings if each.fact.index == index]:
            given = min(left, holding.amount)
            holding.amount, left = holding.amount - given, left - given
            if given and holding.ticket:
                self.put(index, holding.ticket.thing)
        actor.holdings = [holding for holding in actor.holdings if holding.amount]
        if index not in self.lines:
            self.change(Effect(fact, Operation.ADD, amount))
        elif left and index in self.of_agents and (index, actor.number) not in self.joined:
            self.joined.add((index, actor.number))
            self.put(index, actor.number)

    def take_back(self, actor: Actor, holdings: Iterable[Holding]) -> None:
        """Each returns to its old place, and the flags that came with it are switched back."""
        for holding in reversed(list(holdings)):
            actor.holdings = [each for each in actor.holdings if each is not holding]
            for index, value in holding.flags:
                actor.values[index] = value
            if holding.ticket:
                insort(self.lines[holding.fact.index], holding.ticket)
                self.values[holding.fact.index] += 1
            else:
                self.change(Effect(holding.fact, Operation.ADD, holding.amount))

    def let_go(self, actor: Actor) -> None:
        """Its plan is done. The agents that it held are served, and it keeps the things."""
        for holding in actor.holdings:
            holding.is_for_this_plan = False
            if holding.ticket and isinstance(holding.ticket.thing, int):
                self.joined.discard((holding.fact.index, holding.ticket.thing))
        actor.holdings = [each for each in actor.holdings if each.fact.index not in self.of_agents]

    def withdraw(self, index: int, thing: Thing) -> None:
        """For good, if it is in line."""
        if all(ticket.thing != thing for ticket in self.lines[index]):
            return
        self.lines[index] = [ticket for ticket in self.lines[index] if ticket.thing != thing]
        self.values[index] -= 1
        self.joined -= {(index, thing)}

    def _set_reserved(self, actor: Actor, index: int, amount: int) -> None:
        self.reserved[index] += amount - actor.reserved.pop(index, 0)
        if amount:
            actor.reserved[index] = amount
