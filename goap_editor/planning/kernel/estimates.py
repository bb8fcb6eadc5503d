"""What every estimate offers to the search. This one is blind: it always says 0."""

from goap_editor.planning.kernel.moves import Moves
from goap_editor.planning.kernel.states import States

DEAD_END = 2**61


class Estimate:
    def __init__(self) -> None:
        self.cost = 0
        self.steps = 0
        self.work = 0
        """What the last estimate took."""
        self.edition = 0
        """Rises whenever the estimates get better."""
        self.is_final = False
        """The last estimate is exact, and the ways on from there are known already."""

    def estimate(self, states: States) -> None:
        """Sets `cost` and `steps` for `states.key`. A cost of DEAD_END proves a dead end."""

    def cost_from(self, states: States) -> int:
        """For callers outside the kernel."""
        self.estimate(states)
        return self.cost

    def advise(self, states: States, moves: Moves) -> None:
        """May strike from `moves.ready` those that do not look useful in `states.key`."""
