"""Decides what is lit and what is dimmed: by the plan, the selection and the pointer."""

from collections import defaultdict

from goap_editor.analysis.links import Link
from goap_editor.analysis.roles import Role
from goap_editor.model.project import Key
from goap_editor.ui.canvas.items import Stroke
from goap_editor.ui.dominoes.face import Look, Spot, spell_numbers
from goap_editor.ui.workbench import Workbench


class Highlights:
    """A snapshot; make a new one whenever anything changes."""

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._plan = bench.planner.shown
        self._numbers = self._plan.step_numbers() if self._plan else {}
        supplies = self._plan.supplies if self._plan else ()
        self._used = {Link(supply.giver, supply.needer) for supply in supplies}
        self._spotlight = bench.selection.spotlight
        self._roles: defaultdict[object, dict[Spot, Role]] = defaultdict(dict)
        for place, role in self._spotlight.items():
            self._roles[place.owner][Spot.of(place)] = role
        self._missing: defaultdict[object, set[Spot]] = defaultdict(set)
        for place in bench.planner.missing:
            self._missing[place.owner].add(Spot.of(place))

    def look(self, key: Key) -> Look:
        selection, plan = self._bench.selection, self._plan
        in_plan = key in self._numbers or (plan is not None and key == plan.goal.key)
        selected = key in selection.keys
        roles = self._roles.get(key, {})
        return Look(
            selected=selected,
            dimmed=bool(self._numbers) and not (in_plan or selected or roles),
            in_plan=in_plan,
            current=key == self._bench.stepper.current,
            numbers=spell_numbers(self._numbers.get(key, ())),
            roles=roles,
            missing=frozenset(self._missing.get(key, ())),
            offers_lines=selected and len(selection.keys) == 1,
        )

    def stroke(self, link: Link) -> Stroke:
        if link in self._used:
            return Stroke.PLANNED
        if self._spotlight.get(link.effect) is Role.GIVES:
            return Stroke.POINTED_AT
        return Stroke.FADED if self._numbers else Stroke.PLAIN
