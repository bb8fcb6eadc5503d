"""A problem's moves over packed states: which of them can run, and where each one leads."""

from goap_editor.planning.kernel.columns import Column, zeros
from goap_editor.planning.kernel.states import States


class Moves:
    """Tests and effects are rows of five numbers, shifted to where their fact lies in its word.

    test:   word, mask, low, high, and 1 if the value must lie outside of those
    effect: word, mask, low, high, and what is added before the value is held between those

    Move n has the tests from `firsts[2n]`, and the effects from `firsts[2n + 1]` up to
    `firsts[2n + 2]`. The goal's tests follow the last move's. `Packer` makes all of this.
    """

    def __init__(
        self, words: int, count: int, rows: Column, firsts: Column, costs: Column, steps: Column
    ) -> None:
        self.words = words
        self.count = count
        self.rows = rows
        self.firsts = firsts
        self.costs = costs
        self.steps = steps
        self.state = zeros(words)
        self.ready = zeros(count)
        """The moves that can run in `state`."""
        self.ready_count = 0
        self.tried = 0
        self.goal_count = firsts[2 * count + 1] - firsts[2 * count]
        """How many of the goal's tests to aim for."""

    def copy(self) -> "Moves":
        """It shares the tables, and has a state of its own."""
        twin = Moves(self.words, self.count, self.rows, self.firsts, self.costs, self.steps)
        twin.set_menus(self.menus, self.menu_firsts, self.picks, self.by_goal)
        return twin

    def set_menus(self, menus: Column, menu_firsts: Column, picks: Column, by_goal: bool) -> None:
        """A menu is a list of moves to try, so that not all need be.

        `picks` has rows of four: word, shift, mask, and the menu for the value 0 of that fact.
        With `by_goal` it has instead a row for each test of the goal: a menu, and a mask for each
        word. Only the row of the first test that fails counts, and the state loses what it masks.
        """
        self.menus = menus
        self.menu_firsts = menu_firsts
        self.picks = picks
        self.pick_count = len(picks) // 4
        self.by_goal = by_goal

    def enter(self, states: States) -> None:
        for word in range(self.words):
            self.state[word] = states.key[word]

    def is_goal(self) -> bool:
        return not 0 <= self._first_failure(2 * self.count) < self.goal_count

    def list_ready(self) -> None:
        self.ready_count = 0
        self.tried = 0
        if self.by_goal:
            failure = self._first_failure(2 * self.count)
            if failure >= 0:
                at = failure * (self.words + 1)
                for word in range(self.words):
                    self.state[word] &= self.picks[at + 1 + word]
                self._try_menu(self.picks[at])
            return
        for pick in range(self.pick_count):
            at = 4 * pick
            value = self.state[self.picks[at]] >> self.picks[at + 1] & self.picks[at + 2]
            self._try_menu(self.picks[at + 3] + value)

    def apply(self, move: int, states: States) -> bool:
        """Puts the result into `states.key`, and returns whether anything changed."""
        for word in range(self.words):
            states.key[word] = self.state[word]
        changed = False
        for row in range(self.firsts[2 * move + 1], self.firsts[2 * move + 2]):
            at = 5 * row
            word = self.rows[at]
            before = self.state[word] & self.rows[at + 1]
            after = min(max(before + self.rows[at + 4], self.rows[at + 2]), self.rows[at + 3])
            states.key[word] += after - before
            changed = changed or after != before
        return changed

    def _try_menu(self, menu: int) -> None:
        self.tried += 1 + self.menu_firsts[menu + 1] - self.menu_firsts[menu]
        for at in range(self.menu_firsts[menu], self.menu_firsts[menu + 1]):
            if self._first_failure(2 * self.menus[at]) < 0:
                self.ready[self.ready_count] = self.menus[at]
                self.ready_count += 1

    def _first_failure(self, stretch: int) -> int:
        """Which of the tests from `firsts[stretch]` on fails first, or -1."""
        for row in range(self.firsts[stretch], self.firsts[stretch + 1]):
            at = 5 * row
            value = self.state[self.rows[at]] & self.rows[at + 1]
            if (self.rows[at + 2] <= value <= self.rows[at + 3]) == self.rows[at + 4]:
                return row - self.firsts[stretch]
        return -1
