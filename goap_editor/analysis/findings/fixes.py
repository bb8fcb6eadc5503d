"""The fixes that several kinds of warning offer."""

from functools import partial

from goap_editor.analysis.remedy import Remedy
from goap_editor.compiler.domain import Domain, GroundAction
from goap_editor.edits.dominoes import set_disabled
from goap_editor.edits.facts import set_thought
from goap_editor.edits.rename import rename_fact, rename_values
from goap_editor.model.semantics import Fact


def respelling(domain: Domain, fact: Fact, meant: str | None) -> tuple[Remedy, ...]:
    """None unless the two facts can be merged."""
    if meant is None or domain.facts[meant].type is not fact.type:
        return ()
    return (Remedy(f'Rename to "{meant}"', partial(rename_fact, old=fact.name, new=meant)),)


def respelling_value(fact: Fact, typed: str, meant: str) -> Remedy:
    change = partial(rename_values, fact=fact.name, typed={typed: meant})
    return Remedy(f'Rename to "{meant}"', change)


def starting_with(fact: Fact, number: int) -> Remedy:
    change = partial(set_thought, fact=fact.name, thought=fact.thought(number))
    return Remedy(f"Start with {fact.describe(number)}", change)


def disabling(action: GroundAction) -> Remedy:
    return Remedy("Disable it", partial(set_disabled, keys={action.key}, disabled=True))


MOST_ADVISED = 100
"""Looking for a near name is slow, and nobody reads so many."""
