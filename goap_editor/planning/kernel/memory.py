"""An estimate that remembers what searches from other starts have learned."""

from goap_editor.planning.kernel.astar import AStar
from goap_editor.planning.kernel.columns import zeros
from goap_editor.planning.kernel.distances import Distances
from goap_editor.planning.kernel.estimates import Estimate
from goap_editor.planning.kernel.states import States


class Memory(Estimate):
    """Once it is full it learns of no further state. For those, its guide is asked."""

    def __init__(self, guide: Estimate, words: int, capacity: int) -> None:
        super().__init__()
        self.guide = guide
        self.states = States(words, capacity)
        self.to_cost, self.to_steps = zeros(capacity), zeros(capacity, "i")
        self.settled = zeros(capacity, "i")

    def estimate(self, states: States) -> None:
        known = self._find(states)
        self.is_final = known >= 0 and self.settled[known] != 0
        if known >= 0:
            self.cost = self.to_cost[known]
            self.steps = self.to_steps[known]
            self.work = 1
        else:
            self.guide.estimate(states)
            self.cost = self.guide.cost
            self.steps = self.guide.steps
            self.work = self.guide.work + 1

    def learn(self, distances: Distances, first: int, end: int) -> None:
        """Takes over the distances of these states, where they were expanded."""
        for state in range(first, end):
            if distances.search.was_expanded(state):
                known = self.number_of(distances.search, state)
                if known < 0 and self.states.count < self.states.capacity:
                    known = self.states.add()
                if known >= 0:
                    self.to_cost[known] = distances.to_cost[state]
                    self.to_steps[known] = distances.to_steps[state]

    def number_of(self, search: AStar, state: int) -> int:
        """Its number here, or -1."""
        search.states.load(state)
        return self._find(search.states)

    def _find(self, states: States) -> int:
        for word in range(states.words):
            self.states.key[word] = states.key[word]
        return self.states.find()
