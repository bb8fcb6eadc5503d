"""Decides what is lit and what is dimmed: by the plan, the selection and the pointer."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from functools import cached_property
from typing import NamedTuple

from goap_editor.analysis.causal_links import Supply
from goap_editor.analysis.fact_usage import Role
from goap_editor.analysis.links import Link
from goap_editor.analysis.walkthrough import Walkthrough
from goap_editor.model.project import Key, Place, is_for
from goap_editor.model.semantics import Fact
from goap_editor.ui.canvas.drawing.wires import Stroke
from goap_editor.ui.canvas.items.group_item import GroupLook
from goap_editor.ui.dominoes.face import Look, Progress, Spot, spell_numbers
from goap_editor.ui.state.workbench import Workbench

_PLAIN, _DIMMED = Look(), Look(dimmed=True)


class PlanHighlight(NamedTuple):
    numbers: Mapping[Key, Sequence[int]] = {}
    goal: Key | None = None
    links: Mapping[Link, Fact] = {}


def highlight_of(plan: Walkthrough | None) -> PlanHighlight:
    if plan is None:
        return PlanHighlight()
    links = {_link_of(supply): supply.effect.fact for supply in plan.supplies}
    return PlanHighlight(plan.step_numbers(), plan.goal.key, links)


def progress_of(numbers: Sequence[int], step: int) -> Progress | None:
    """Of a domino that is used at those steps. At the start, all look alike."""
    if not step:
        return None
    if step in numbers:
        return Progress.PRESENT
    return Progress.DONE if numbers[-1] < step else Progress.COMING


def _link_of(supply: Supply) -> Link:
    return Link(supply.achiever, supply.needer)


def _agents_plan(bench: Workbench) -> tuple[PlanHighlight, int]:
    """With the present step. A recording has only names, so each link to a later step is lit."""
    document, agent = bench.document, bench.run.agent
    keys = {action.name: action.key for action in document.domain.ground_actions}
    goal = next((g.key for g in document.project.goals if g.name == agent.get("goal")), None)
    numbers, names = defaultdict(list), list(agent.get("plan", ()))
    for number, name in enumerate(names, 1):
        if name in keys:
            numbers[keys[name]].append(number)
    last = {key: each[-1] for key, each in numbers.items()} | ({goal: math.inf} if goal else {})
    links = {
        link: fact
        for link, fact in document.wiring.at(lambda place: place.owner in numbers).items()
        if (achiever := numbers.get(link.achiever)) and achiever[0] < last.get(link.needer, 0)
    }
    step = names.index(agent["action"]) + 1 if agent.get("action") in names else 0
    return PlanHighlight(numbers, goal, links), step


class Highlights:
    """A snapshot; make a new one whenever anything changes."""

    def __init__(self, bench: Workbench, plan: PlanHighlight, receiver: Key | None) -> None:
        """`plan` is that of the plan on show. An effect is being dragged over the `receiver`."""
        document, selection = bench.document, bench.selection
        self._bench, self._selected, self._receiver = bench, selection.keys, receiver
        self._plan, self._step = plan, bench.plan_cursor.step
        self._foreign = {domino.key for domino in document.domain.others}
        self._novel, self.hidden = bench.novel_actions(), document.hidden
        if bench.run.is_active:
            self._plan, self._step = _agents_plan(bench)
            kind, self._foreign, self._novel = bench.run.agent.get("kind", ""), set(), frozenset()
            self.hidden = {d.key for d in document.project.dominoes if not is_for(d, kind)}
        self._roles: defaultdict[object, dict[Spot, Role]] = defaultdict(dict)
        for place, role in selection.spotlight.items():
            self._roles[place.owner][Spot.of(place)] = role
        self._missing: defaultdict[object, set[Spot]] = defaultdict(set)
        for place in bench.planner.missing:
            self._missing[place.owner].add(Spot.of(place))
        self._looks: dict[Key, Look] = {}

    @cached_property
    def lit_links(self) -> dict[Link, Fact]:
        """They are drawn even if they are a hub's."""
        return {**self._plan.links, **self._selected_links, **self._pointed_links}

    def is_on_top(self, key: Key) -> bool:
        return key in self._selected or key in self._roles or key in self._missing

    def group_look(self, members: Set[Key], *, as_one: bool) -> GroupLook:
        numbers = sorted(number for key in members for number in self._plan.numbers.get(key, ()))
        is_selected = (
            not members.isdisjoint(self._selected) if as_one else members <= self._selected
        )
        return GroupLook(
            selected=is_selected,
            in_plan=bool(numbers) or self._plan.goal in members,
            numbers=spell_numbers(numbers),
            is_mistaken=not self._mistaken.isdisjoint(members),
        )

    def look(self, key: Key) -> Look:
        if key not in self._singled_out:
            return _DIMMED if self._plan.numbers else _PLAIN
        if key not in self._looks:
            self._looks[key] = self._own_look(key)
        return self._looks[key]

    def stroke(self, link: Link) -> Stroke:
        is_asking = bool(self._selected_links or self._pointed_links)
        if link not in self.lit_links:
            return Stroke.FADED if is_asking or self._plan.numbers else Stroke.PLAIN
        if link in self._present_links:
            return Stroke.PRESENT
        if link in self._pointed_links or link in self._selected_links:
            return Stroke.POINTED_AT
        return Stroke.PASSING if is_asking or self._present_links else Stroke.PLANNED

    def _own_look(self, key: Key) -> Look:
        numbers, selected = self._plan.numbers.get(key, ()), key in self._selected
        in_plan, roles = bool(numbers) or key == self._plan.goal, self._roles.get(key, {})
        is_aside = bool(self._plan.numbers) or key in self._foreign
        return Look(
            selected=selected,
            dimmed=is_aside and not (in_plan or selected or roles),
            in_plan=in_plan,
            progress=progress_of(numbers, self._step) if numbers else None,
            novel=key in self._novel,
            related=key in self._related,
            kinds=self._kinds.get(key, ""),
            numbers=spell_numbers(numbers),
            roles=roles,
            missing=frozenset(self._missing.get(key, ())),
            receiving=key == self._receiver,
            offers_lines=selected and len(self._selected) == 1,
        )

    @cached_property
    def _singled_out(self) -> Set[object]:
        plan = {self._plan.goal, self._receiver, *self._plan.numbers}
        return plan.union(self._selected, self._related, self._foreign, self._roles, self._missing)

    @cached_property
    def _mistaken(self) -> Set[object]:
        return {mistake.place.owner for mistake in self._bench.document.domain.mistakes}

    @cached_property
    def _kinds(self) -> Mapping[Key, str]:
        dominoes = self._bench.document.project.dominoes if self._foreign else ()
        return {each.key: ", ".join(each.kinds) for each in dominoes if each.key in self._foreign}

    @cached_property
    def _related(self) -> Set[Key]:
        links = self._selected_links if len(self._selected) == 1 else ()
        return {key for link in links for key in (link.achiever, link.needer)} - self._selected

    @cached_property
    def _selected_links(self) -> Mapping[Link, Fact]:
        if len(self._selected) == 1:
            (key,) = self._selected
            return self._bench.document.wiring.at(lambda place: place.owner == key)
        return self._links_of(self._bench.selection.fact)

    @cached_property
    def _pointed_links(self) -> Mapping[Link, Fact]:
        subject = self._bench.selection.pointed_at
        if isinstance(subject, Place):
            return self._bench.document.wiring.at(lambda place: place == subject)
        return self._links_of(subject)

    def _links_of(self, name: str | None) -> Mapping[Link, Fact]:
        fact = self._bench.document.domain.facts.get(name or "")
        return self._bench.document.wiring.of(fact) if fact else {}

    @cached_property
    def _present_links(self) -> Set[Link]:
        plan = None if self._bench.run.is_active else self._bench.planner.shown
        handovers = plan.handovers if plan and self._step else ()
        return {_link_of(each.supply) for each in handovers if self._step in each[:2]}
