"""Decides what is lit and what is dimmed: by the plan, the selection and the pointer."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from itertools import chain
from typing import NamedTuple

from goap_editor.analysis.fact_usage import Role
from goap_editor.analysis.links import Link
from goap_editor.model.project import Key, is_for
from goap_editor.ui.canvas.items.group_item import GroupLook
from goap_editor.ui.canvas.items.link_item import Stroke
from goap_editor.ui.dominoes.face import Look, Spot, spell_numbers
from goap_editor.ui.state.workbench import Workbench


class _PlanHighlight(NamedTuple):
    hidden: Set[Key]
    numbers: Mapping[Key, Sequence[int]] = {}
    goal: Key | None = None
    current: Key | None = None
    links: Collection[Link] = ()


def _shown_plan(bench: Workbench) -> _PlanHighlight:
    plan, hidden = bench.planner.shown, bench.document.hidden
    if plan is None:
        return _PlanHighlight(hidden)
    links = {Link(supply.achiever, supply.needer) for supply in plan.supplies}
    return _PlanHighlight(
        hidden, plan.step_numbers(), plan.goal.key, bench.plan_cursor.current, links
    )


def _agents_plan(bench: Workbench) -> _PlanHighlight:
    """A recording has only names, so every link from a step to a later one is lit."""
    document, agent = bench.document, bench.run.agent
    hidden = {d.key for d in document.project.dominoes if not is_for(d, agent.get("kind", ""))}
    keys = {action.name: action.key for action in document.domain.ground_actions}
    goal = next((g.key for g in document.project.goals if g.name == agent.get("goal")), None)
    numbers = defaultdict(list)
    for number, name in enumerate(agent.get("plan", ()), 1):
        if name in keys:
            numbers[keys[name]].append(number)
    last = {key: each[-1] for key, each in numbers.items()} | ({goal: math.inf} if goal else {})
    links = {
        link
        for link in document.links
        if (achiever := numbers.get(link.achiever)) and achiever[0] < last.get(link.needer, 0)
    }
    return _PlanHighlight(hidden, numbers, goal, keys.get(agent.get("action", "")), links)


class Highlights:
    """A snapshot; make a new one whenever anything changes."""

    def __init__(self, bench: Workbench) -> None:
        self._selected = bench.selection.keys
        self._mistaken = {mistake.place.owner for mistake in bench.document.domain.mistakes}
        self._plan = _agents_plan(bench) if bench.run.is_active else _shown_plan(bench)
        self._numbers = self._plan.numbers
        others = () if bench.run.is_active else bench.document.domain.others
        self._foreign = {domino.key for domino in others}
        self.hidden = self._plan.hidden
        self._spotlight = bench.selection.spotlight
        self._roles: defaultdict[object, dict[Spot, Role]] = defaultdict(dict)
        for place, role in self._spotlight.items():
            self._roles[place.owner][Spot.of(place)] = role
        self._missing: defaultdict[object, set[Spot]] = defaultdict(set)
        for place in bench.planner.missing:
            self._missing[place.owner].add(Spot.of(place))

    def may_differ_from(self, earlier: "Highlights", keys: Set[Key]) -> set[Key]:
        """Those whose look, or whose links' strokes, are not sure to be the same."""
        if (self._plan, self._foreign) != (earlier._plan, earlier._foreign):
            return set(keys)
        singled_out = {*self._singled_out(), *earlier._singled_out()}
        return {key for key in keys if key in singled_out}

    def _singled_out(self) -> Iterator[object]:
        return chain(self._selected, self._roles, self._missing)

    def group_look(self, members: Set[Key], *, as_one: bool) -> GroupLook:
        numbers = sorted(number for key in members for number in self._numbers.get(key, ()))
        return GroupLook(
            selected=not members.isdisjoint(self._selected)
            if as_one
            else members <= self._selected,
            in_plan=bool(numbers) or self._plan.goal in members,
            numbers=spell_numbers(numbers),
            is_mistaken=not self._mistaken.isdisjoint(members),
        )

    def look(self, key: Key) -> Look:
        in_plan = key in self._numbers or key == self._plan.goal
        is_aside = key in self._foreign
        selected = key in self._selected
        roles = self._roles.get(key, {})
        return Look(
            selected=selected,
            dimmed=(bool(self._numbers) or is_aside) and not (in_plan or selected or roles),
            in_plan=in_plan,
            current=key == self._plan.current,
            numbers=spell_numbers(self._numbers.get(key, ())),
            roles=roles,
            missing=frozenset(self._missing.get(key, ())),
            offers_lines=selected and len(self._selected) == 1,
        )

    def stroke(self, link: Link) -> Stroke:
        if link in self._plan.links:
            return Stroke.PLANNED
        if self._spotlight.get(link.effect) is Role.GIVES:
            return Stroke.POINTED_AT
        return Stroke.FADED if self._numbers else Stroke.PLAIN
