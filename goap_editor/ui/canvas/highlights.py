"""Decides what is lit and what is dimmed: by the plan, the selection and the pointer."""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from goap_editor.analysis.links import Link
from goap_editor.analysis.roles import Role
from goap_editor.model.project import Key, is_for
from goap_editor.ui.canvas.items import Stroke
from goap_editor.ui.dominoes.face import Look, Spot, spell_numbers
from goap_editor.ui.workbench import Workbench


class _Lit(NamedTuple):
    hidden: Collection[Key]
    numbers: Mapping[Key, Sequence[int]] = {}
    goal: Key | None = None
    current: Key | None = None
    links: Collection[Link] = ()


def _shown_plan(bench: Workbench) -> _Lit:
    plan, hidden = bench.planner.shown, bench.document.hidden
    if plan is None:
        return _Lit(hidden)
    links = {Link(supply.giver, supply.needer) for supply in plan.supplies}
    return _Lit(hidden, plan.step_numbers(), plan.goal.key, bench.stepper.current, links)


def _agents_plan(bench: Workbench) -> _Lit:
    """A recording has only names, so every link from a step to a later one is lit."""
    document, agent = bench.document, bench.run.agent
    hidden = {d.key for d in document.project.dominoes if not is_for(d, agent.get("kind", ""))}
    keys = {action.name: action.key for action in document.domain.fillings}
    goal = next((g.key for g in document.project.goals if g.name == agent.get("goal")), None)
    numbers = defaultdict(list)
    for number, name in enumerate(agent.get("plan", ()), 1):
        if name in keys:
            numbers[keys[name]].append(number)
    last = {key: each[-1] for key, each in numbers.items()} | ({goal: math.inf} if goal else {})
    links = {
        link
        for giver, each in numbers.items()
        for needer, edge in document.graph[giver].items()
        if each[0] < last.get(needer, 0)
        for link in edge["links"]
    }
    return _Lit(hidden, numbers, goal, keys.get(agent.get("action", "")), links)


class Highlights:
    """A snapshot; make a new one whenever anything changes."""

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._lit = _agents_plan(bench) if bench.run.is_active else _shown_plan(bench)
        self._numbers = self._lit.numbers
        self._foreign = {domino.key for domino in bench.document.domain.others}
        self.hidden = self._lit.hidden
        self._spotlight = bench.selection.spotlight
        self._roles: defaultdict[object, dict[Spot, Role]] = defaultdict(dict)
        for place, role in self._spotlight.items():
            self._roles[place.owner][Spot.of(place)] = role
        self._missing: defaultdict[object, set[Spot]] = defaultdict(set)
        for place in bench.planner.missing:
            self._missing[place.owner].add(Spot.of(place))

    def look(self, key: Key) -> Look:
        selection = self._bench.selection
        in_plan = key in self._numbers or key == self._lit.goal
        is_aside = key in self._foreign and not self._bench.run.is_active
        selected = key in selection.keys
        roles = self._roles.get(key, {})
        return Look(
            selected=selected,
            dimmed=(bool(self._numbers) or is_aside) and not (in_plan or selected or roles),
            in_plan=in_plan,
            current=key == self._lit.current,
            numbers=spell_numbers(self._numbers.get(key, ())),
            roles=roles,
            missing=frozenset(self._missing.get(key, ())),
            offers_lines=selected and len(selection.keys) == 1,
        )

    def stroke(self, link: Link) -> Stroke:
        if link in self._lit.links:
            return Stroke.PLANNED
        if self._spotlight.get(link.effect) is Role.GIVES:
            return Stroke.POINTED_AT
        return Stroke.FADED if self._numbers else Stroke.PLAIN
