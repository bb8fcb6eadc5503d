"""The meaning of a project, written again with nothing clever in it and no code shared.

It hands each line to Python, so it reads only the plain spellings that the random domains use.
"""

import heapq
import re
from collections import Counter
from fractions import Fraction


class World:
    def __init__(self, content):
        self.actions = {a["name"]: a for a in content["actions"] if not a.get("disabled")}
        self.goal = content["goals"][0]["requisites"]
        self.ranges = {f["name"]: (f["min"], f["max"]) for f in content["facts"] if "min" in f}
        self.values = {v: v for f in content["facts"] for v in [*f.get("values", ()), "none"]}
        self.start = dict(content["thoughts"])

    def evaluate(self, text, state):
        return eval(text, {}, self.values | state)

    def holds(self, requisites, state):
        return all(self.evaluate(line, state) for line in requisites)

    def cost(self, name):
        return Fraction(str(self.actions[name]["cost"]))

    def after(self, name, state):
        """None if the action cannot run."""
        if not self.holds(self.actions[name]["requisites"], state):
            return None
        new = dict(state)
        for line in self.actions[name]["effects"]:
            negation, fact, sign, text = re.fullmatch(
                r"(not )?(\w+)(?: (\S+) (.+))?", line
            ).groups()
            value = self.evaluate(text, state) if sign else not negation
            if fact in self.ranges:
                value = {"=": value, "+=": state[fact] + value, "-=": state[fact] - value}[sign]
                value = max(self.ranges[fact][0], min(value, self.ranges[fact][1]))
            new[fact] = value
        return new

    def is_plan(self, names):
        state = self.start
        for name in names:
            if (state := self.after(name, state)) is None:
                return False
        return self.holds(self.goal, state)

    def cheapest(self):
        """The cost and length of the best plan, or None."""
        queue, seen = [(0, 0, tuple(self.start.items()))], set()
        while queue:
            cost, steps, items = heapq.heappop(queue)
            if items in seen:
                continue
            seen.add(items)
            if self.holds(self.goal, dict(items)):
                return cost, steps
            for name in self.actions:
                if (new := self.after(name, dict(items))) is not None:
                    heapq.heappush(queue, (cost + self.cost(name), steps + 1, tuple(new.items())))
        return None

    def alternatives(self, longest):
        """The cost of every plan with nothing to spare, up to a length, by its sorted actions."""
        found = {}
        layer = {((), tuple(self.start.items())): 0}
        for _ in range(longest + 1):
            for (names, items), cost in layer.items():
                if self.holds(self.goal, dict(items)):
                    found[names] = min(cost, found.get(names, cost))
            following = {}
            for (names, items), cost in layer.items():
                for name in self.actions:
                    more = tuple(sorted((*names, name)))
                    new = self.after(name, dict(items))
                    if new is not None and not any(Counter(p) <= Counter(more) for p in found):
                        key, total = (more, tuple(new.items())), cost + self.cost(name)
                        following[key] = min(total, following.get(key, total))
            layer = following
        return found
