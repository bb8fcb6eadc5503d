"""A*, by cost and then by steps. It can go on past the goal, and its estimate may improve."""

from goap_editor.planning.kernel import estimates
from goap_editor.planning.kernel.columns import Column, zeros
from goap_editor.planning.kernel.estimates import Estimate
from goap_editor.planning.kernel.heap import Heap
from goap_editor.planning.kernel.moves import Moves
from goap_editor.planning.kernel.states import States

_DEAD_END = estimates.DEAD_END
_NEW, _CLOSED, _REOPENED = 0, 1, 2
_TRIES_A_UNIT = 8


class AStar:
    """It returns to its caller for anything but searching, and so for more room too."""

    def __init__(self, moves: Moves, guide: Estimate, capacity: int, keeps_edges: bool) -> None:
        self.moves = moves.copy()
        self.expanding = self.next_ready = 0
        self.bound_cost = self.bound_steps = 0
        """No goal that is still to be found is lighter."""
        self.guide = guide
        self.states = States(moves.words, capacity)
        self.frontier = Heap(capacity)
        self.work = 0
        self.goal = -1
        """The state at which the last run stopped, if that is a goal."""
        self.stops_at_goals = True
        self.ends_at_goals = False
        """Whether no move is tried from a goal, nor from a state whose estimate is final."""
        self.greed = 1
        """What the estimate is multiplied by. Above 1 the search is quick, and proves nothing."""
        self.takes_advice = False
        """Whether it tries only the moves that its guide advises. It may then miss every plan."""
        self.ceiling = _DEAD_END
        """Ways that cost this much are dropped."""
        self.cost, self.rest_cost = zeros(capacity), zeros(capacity)
        self.steps, self.rest_steps = zeros(capacity, "i"), zeros(capacity, "i")
        self.parent, self.via = zeros(capacity, "i"), zeros(capacity, "i")
        self.stage, self.edition = zeros(capacity, "i"), zeros(capacity, "i")
        self.keeps_edges = keeps_edges
        self.edge_count = 0
        self.edge_capacity = capacity
        self.last_edge = zeros(capacity if keeps_edges else 1, "i")
        """For each state: one more than the last edge into it."""
        self.edges = zeros(3 * capacity if keeps_edges else 1, "i")
        """Rows of three: the source, the move, and one more than the target's edge before."""

    def begin(self, start: Column) -> int:
        """Returns the state's number. Before it runs, it takes any number of starts."""
        for word in range(self.moves.words):
            self.states.key[word] = start[word]
        if self.states.find() < 0:
            self._arrive(self._add(), 0, 0, -1, -1)
        return self.states.find()

    def has_room(self) -> bool:
        most = self.moves.count + 1
        return (
            self.states.count + most <= self.states.capacity
            and self.frontier.size + most <= self.frontier.capacity
            and self.edge_count + most <= self.edge_capacity
        )

    def run(self, work: int) -> None:
        """Stops after that much work, at a goal, or when it is out of states or of room."""
        self.goal = -1
        until = self.work + work
        while self.work < until and self.goal < 0:
            if self.next_ready < self.moves.ready_count:
                self._follow(self.moves.ready[self.next_ready])
                self.next_ready += 1
            elif self.frontier.size and self.has_room():
                self._take_next()
            else:
                break

    def finish_expanding(self) -> None:
        """Before `is_goal` or `successors`, and before its edges are read."""
        while self.next_ready < self.moves.ready_count:
            self._follow(self.moves.ready[self.next_ready])
            self.next_ready += 1

    def is_exhausted(self) -> bool:
        return not self.frontier.size and self.next_ready == self.moves.ready_count

    def was_expanded(self, state: int) -> bool:
        return self.stage[state] != _NEW

    def is_goal(self, state: int) -> bool:
        self.states.load(state)
        self.moves.enter(self.states)
        return self.moves.is_goal()

    def successors(self, state: int) -> list[tuple[int, int]]:
        """Each move from a state that has been expanded, with the state that it leads to."""
        self.states.load(state)
        self.moves.enter(self.states)
        self.moves.list_ready()
        found = []
        for at in range(self.moves.ready_count):
            if self.moves.apply(self.moves.ready[at], self.states):
                found.append((self.moves.ready[at], self.states.find()))
        self.next_ready = self.moves.ready_count
        return found

    def _take_next(self) -> None:
        """Its successors come one at a time after this, since each estimate may be slow."""
        self.work += 2
        self.bound_cost = self.frontier.top_cost()
        self.bound_steps = self.frontier.top_steps()
        state = self.frontier.pop()
        if self.stage[state] == _CLOSED:
            return
        self.states.load(state)
        if self.edition[state] != self.guide.edition and self._estimate(state):
            self._queue(state)
            return
        if self.ends_at_goals:
            self.guide.estimate(self.states)
            if self.guide.is_final:
                self.goal = state if self.stops_at_goals else -1
                return
        self.stage[state] = _CLOSED
        self.moves.enter(self.states)
        if self.stops_at_goals and self.moves.is_goal():
            self.goal = state
        self.moves.list_ready()
        if self.ends_at_goals and self.moves.is_goal():
            self.moves.ready_count = 0
        if self.takes_advice:
            self.guide.advise(self.states, self.moves)
            self.work += self.guide.work
        self.work += self.moves.tried // _TRIES_A_UNIT
        self.expanding = state
        self.next_ready = 0

    def _follow(self, move: int) -> None:
        self.work += 1
        state = self.expanding
        cost = self.cost[state] + self.moves.costs[move]
        if cost >= self.ceiling or not self.moves.apply(move, self.states):
            return
        steps = self.steps[state] + self.moves.steps[move]
        target = self.states.find()
        if target < 0:
            target = self._add()
            self._arrive(target, cost, steps, state, move)
        elif self._is_lighter(cost, steps, target):
            self._arrive(target, cost, steps, state, move)
        if self.keeps_edges:
            self._keep_edge(state, move, target)

    def _is_lighter(self, cost: int, steps: int, state: int) -> bool:
        if self.greed > 1 and self.stage[state] == _CLOSED:
            return False
        return cost < self.cost[state] or (cost == self.cost[state] and steps < self.steps[state])

    def _add(self) -> int:
        self.work += 2
        state = self.states.add()
        self._estimate(state)
        return state

    def _estimate(self, state: int) -> bool:
        """Returns whether the estimate rose. The state must be loaded."""
        self.guide.estimate(self.states)
        self.work += self.guide.work
        self.edition[state] = self.guide.edition
        rose = self.guide.cost > self.rest_cost[state] or (
            self.guide.cost == self.rest_cost[state] and self.guide.steps > self.rest_steps[state]
        )
        if rose:
            self.rest_cost[state] = self.guide.cost
            self.rest_steps[state] = self.guide.steps
        return rose

    def _arrive(self, state: int, cost: int, steps: int, parent: int, move: int) -> None:
        self.cost[state] = cost
        self.steps[state] = steps
        self.parent[state] = parent
        self.via[state] = move
        if self.stage[state] == _CLOSED:
            self.stage[state] = _REOPENED
        self._queue(state)

    def _queue(self, state: int) -> None:
        if self.rest_cost[state] < _DEAD_END:
            cost = self.cost[state] + self.greed * self.rest_cost[state]
            self.frontier.push(cost, self.steps[state] + self.rest_steps[state], state)

    def _keep_edge(self, source: int, move: int, target: int) -> None:
        at = 3 * self.edge_count
        self.edges[at] = source
        self.edges[at + 1] = move
        self.edges[at + 2] = self.last_edge[target]
        self.edge_count += 1
        self.last_edge[target] = self.edge_count
