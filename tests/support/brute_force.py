"""The meaning of a project, written again with nothing clever in it and no code shared.

It hands each line to Python at every step, so it reads only the plain spellings that the random
domains use.
"""

import heapq
import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import floor


def rounded(number, unit):
    size = floor(abs(Fraction(number)) / unit + Fraction(1, 2)) * unit
    return size if number >= 0 else -size


class Exact(Fraction):
    """Its products and quotients are rounded to thousandths."""

    def __add__(self, other):
        return Exact(Fraction(self) + other)

    def __sub__(self, other):
        return Exact(Fraction(self) - other)

    def __mul__(self, other):
        return Exact(rounded(Fraction(self) * other, Fraction(1, 1000)))

    def __truediv__(self, other):
        return Exact(rounded(Fraction(self) / other, Fraction(1, 1000)))

    def __neg__(self):
        return Exact(-Fraction(self))

    def __abs__(self):
        return Exact(abs(Fraction(self)))


@cache
def compiled(text):
    return compile(re.sub(r"\b\d+(\.\d+)?", r"Exact('\g<0>')", text), "line", "eval")


@cache
def effect_of(line):
    return re.fullmatch(r"(not )?(\w+)(?: (\S+) (.+))?", line).groups()


class Scope(dict):
    """A computed fact that the state does not hold is worked out whenever it is read."""

    def __init__(self, world, state):
        self.world, self.state = world, state

    def __missing__(self, name):
        if name in self.state:
            value = self.state[name]
            return Exact(value) if type(value) is int else value
        if name in self.world.formulas:
            return self.world.evaluate(self.world.formulas[name], self.state)
        return self.world.constants[name]


class World:
    def __init__(self, content):
        facts = content["facts"]
        self.goal = content["goals"][0]["requisites"]
        self.ranges = {f["name"]: (f["min"], f["max"]) for f in facts if "min" in f}
        self.choices = {f["name"]: f["values"] for f in facts if "values" in f}
        self.formulas = {f["name"]: f["computed"] for f in facts if "computed" in f}
        self.constants = {v: v for values in self.choices.values() for v in [*values, "none"]}
        self.constants |= {"true": True, "false": False, "Exact": Exact}
        typed = (action for action in content["actions"] if not action.get("disabled"))
        self.actions = {filled["name"]: filled for each in typed for filled in self.fillings(each)}
        self.start = dict(content["thoughts"])
        written = {effect_of(line)[1] for a in self.actions.values() for line in a["effects"]}
        for name, formula in self.formulas.items():
            if name in {*written, *self.ranges} and name not in self.start:
                value = self.evaluate(formula, self.start)
                self.start[name] = int(rounded(value, 1)) if name in self.ranges else value

    def fillings(self, action):
        blanks = action.get("for", {})
        ranges = (self.choices[r] if isinstance(r, str) else r for r in blanks.values())
        for values in product(*ranges):
            arguments = dict(zip(blanks, values, strict=True))
            yield {key: str(action[key]).format(**arguments) for key in ("name", "cost")} | {
                half: [line.format(**arguments) for line in action[half]]
                for half in ("requisites", "effects")
            }

    def evaluate(self, text, state):
        return eval(compiled(text), {}, Scope(self, state))

    def holds(self, requisites, state):
        return all(self.evaluate(line, state) for line in requisites)

    def cost(self, name, state):
        return Fraction(self.evaluate(self.actions[name]["cost"], state))

    def after(self, name, state):
        """None if the action cannot run."""
        if not self.holds(self.actions[name]["requisites"], state):
            return None
        new = dict(state)
        for negation, fact, sign, text in map(effect_of, self.actions[name]["effects"]):
            value = self.evaluate(text, state) if sign else not negation
            if fact in self.ranges:
                value = int(rounded(value, 1))
                value = {"=": value, "+=": state[fact] + value, "-=": state[fact] - value}[sign]
                value = max(self.ranges[fact][0], min(value, self.ranges[fact][1]))
            new[fact] = value
        return new

    def price(self, names):
        """What the plan costs, or None if it is no plan."""
        state, total = self.start, 0
        for name in names:
            if (new := self.after(name, state)) is None:
                return None
            state, total = new, total + self.cost(name, state)
        return total if self.holds(self.goal, state) else None

    def cheapest(self, start=None):
        """The cost and length of the best plan, or None."""
        queue, seen = [(0, 0, tuple((start or self.start).items()))], set()
        while queue:
            cost, steps, items = heapq.heappop(queue)
            if items in seen:
                continue
            seen.add(items)
            state = dict(items)
            if self.holds(self.goal, state):
                return cost, steps
            for name in self.actions:
                if (new := self.after(name, state)) is not None:
                    total = cost + self.cost(name, state)
                    heapq.heappush(queue, (total, steps + 1, tuple(new.items())))
        return None

    def alternatives(self, longest):
        """The cost of each plan that no part of it can match, up to a length, by sorted actions."""
        found = {}
        layer = {((), tuple(self.start.items())): 0}
        for _ in range(longest + 1):
            for (names, items), cost in layer.items():
                if self.holds(self.goal, dict(items)):
                    found[names] = min(cost, found.get(names, cost))
            following = {}
            for (names, items), cost in layer.items():
                for name in self.actions:
                    if (new := self.after(name, dict(items))) is not None:
                        more = tuple(sorted((*names, name)))
                        key, total = (more, tuple(new.items())), cost + self.cost(name, dict(items))
                        if not any(
                            found[p] <= total and Counter(p) <= Counter(more) for p in found
                        ):
                            following[key] = min(total, following.get(key, total))
            layer = following
        return found

    def reachable(self, start=None):
        """Every state that some run of actions leads to."""
        states = [start or self.start]
        seen = {tuple(states[0].items())}
        for state in states:
            for new in filter(None, (self.after(name, state) for name in self.actions)):
                if tuple(new.items()) not in seen:
                    seen.add(tuple(new.items()))
                    states.append(new)
        return states


def with_thoughts(content, thoughts):
    return World({**content, "thoughts": {**content["thoughts"], **thoughts}})
