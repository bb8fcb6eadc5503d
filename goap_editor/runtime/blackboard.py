"""The blackboard: the shared facts, and who has reserved or holds what of them.

A thing of a queue is always in just one place: in line, claimed by an agent, or held by one.
"""

from bisect import insort
from collections.abc import Iterable, Mapping, Sequence

from goap_editor.compiler.domain import Domain
from goap_editor.model.project import Project
from goap_editor.model.semantics import Effect, Fact, Operation
from goap_editor.runtime.agent import AgentState, Holding, Thing, Ticket


class Blackboard:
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

    def seen_by(self, agent: AgentState, fact: Fact) -> int:
        """Without what others have reserved."""
        index = fact.index
        value = self.values[index] - self.reserved[index] + agent.reserved.get(index, 0)
        return value if value > fact.low else fact.low

    def put(self, index: int, thing: Thing) -> None:
        """At the end of the line."""
        self.tickets += 1
        self.lines[index].append(Ticket(self.tickets, thing))
        self.values[index] += 1

    def reserve(self, agent: AgentState, needs: Mapping[int, int]) -> None:
        """In place of what it had reserved, and as far as there is any to be had."""
        for index in sorted({*needs, *agent.reserved}):
            fact = self.facts[index]
            amount = min(needs.get(index, 0), self.seen_by(agent, fact) - fact.low)
            self._set_reserved(agent, index, amount)
            if index in self.lines:
                claims, line = agent.claims.pop(index, []), self.lines[index]
                while len(claims) > amount:
                    insort(line, claims.pop())
                claims += [line.pop(0) for _ in range(amount - len(claims))]
                agent.claims |= {index: claims} if claims else {}

    def falls_short(self, agent: AgentState, trade: Iterable[tuple[int, int]]) -> bool:
        """Whether something that it had reserved, and is about to take, was taken from outside."""
        return any(
            min(-amount, agent.reserved.get(index, 0))
            > self.seen_by(agent, self.facts[index]) - self.facts[index].low
            for index, amount in trade
        )

    def change(self, effect: Effect) -> None:
        """From outside any plan, so it may take what is reserved."""
        self.values[effect.fact.index] = effect.result(self.values[effect.fact.index])

    def take(
        self,
        agent: AgentState,
        fact: Fact,
        amount: int,
        flags: Sequence[tuple[int, int]],
        *,
        borrows: bool,
    ) -> None:
        index = fact.index
        self.reserve(agent, agent.reserved | {index: max(amount, agent.reserved.get(index, 0))})
        amount = min(amount, agent.reserved.get(index, 0))
        self._set_reserved(agent, index, agent.reserved.get(index, 0) - amount)
        self.values[index] -= amount
        if index in self.lines:
            claims = agent.claims.pop(index, [])
            agent.holdings += [Holding(fact, 1, each, tuple(flags)) for each in claims[:amount]]
            agent.claims |= {index: claims[amount:]} if claims[amount:] else {}
        elif borrows and amount:
            agent.holdings.append(Holding(fact, amount, None, tuple(flags)))

    def give(self, agent: AgentState, fact: Fact, amount: int) -> None:
        """A queue gets back what the agent holds, or else the agent itself. No thing is made."""
        index, left = fact.index, amount
        for holding in [each for each in agent.holdings if each.fact.index == index]:
            given = min(left, holding.amount)
            holding.amount, left = holding.amount - given, left - given
            if given and holding.ticket:
                self.put(index, holding.ticket.thing)
        agent.holdings = [holding for holding in agent.holdings if holding.amount]
        if index not in self.lines:
            self.change(Effect(fact, Operation.ADD, amount))
        elif left and index in self.of_agents and (index, agent.number) not in self.joined:
            self.joined.add((index, agent.number))
            self.put(index, agent.number)

    def take_back(self, agent: AgentState, holdings: Iterable[Holding]) -> None:
        """Each returns to its old place, and the flags that came with it are switched back."""
        for holding in reversed(list(holdings)):
            agent.holdings = [each for each in agent.holdings if each is not holding]
            for index, value in holding.flags:
                agent.values[index] = value
            if holding.ticket:
                insort(self.lines[holding.fact.index], holding.ticket)
                self.values[holding.fact.index] += 1
            else:
                self.change(Effect(holding.fact, Operation.ADD, holding.amount))

    def let_go(self, agent: AgentState) -> None:
        """Its plan is done. The agents that it held are served, and it keeps the things."""
        for holding in agent.holdings:
            holding.is_for_this_plan = False
            if holding.ticket and isinstance(holding.ticket.thing, int):
                self.joined.discard((holding.fact.index, holding.ticket.thing))
        agent.holdings = [each for each in agent.holdings if each.fact.index not in self.of_agents]

    def withdraw(self, index: int, thing: Thing) -> None:
        """For good, if it is in line."""
        if all(ticket.thing != thing for ticket in self.lines[index]):
            return
        self.lines[index] = [ticket for ticket in self.lines[index] if ticket.thing != thing]
        self.values[index] -= 1
        self.joined -= {(index, thing)}

    def _set_reserved(self, agent: AgentState, index: int, amount: int) -> None:
        self.reserved[index] += amount - agent.reserved.pop(index, 0)
        if amount:
            agent.reserved[index] = amount
