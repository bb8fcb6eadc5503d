"""Names that look like typos of each other."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import combinations

from goap_editor.analysis.findings.finding import Doubt, Finding
from goap_editor.analysis.findings.fixes import respelling, respelling_value
from goap_editor.compiler.domain import Domain
from goap_editor.model.project import Part, Place, Project
from goap_editor.model.semantics import Fact, FactType

_SHORTEST_WORD = 4
"""Shorter words differ by a letter on purpose: `door-a`, `has-gun`, `has-gem`."""
_LONGEST_NAME = 60
_LONGEST_SERIES = 30
"""More names that differ in one letter are a series, and no slips."""


def typos(project: Project, domain: Domain) -> Iterator[Finding]:
    """A name that is both given and read is meant, however like another it looks."""
    tests = [test for tests in domain.requisites.values() for test in tests]
    effects = [effect for effects in domain.effects.values() for effect in effects]
    read = Counter(fact.name for facts in domain.readers.values() for fact in facts)
    given = Counter([*project.thoughts, *domain.computed, *(each.fact.name for each in effects)])
    read.update(fact.name for fact in domain.agent_rules.watched)
    given.update(fact.name for fact in domain.unsteady)
    given.update(name for kind in project.agents for name in kind.thoughts)
    for typed, meant in _slips(domain.facts, read, given):
        remedies = respelling(domain, domain.facts[typed], meant)
        message = _message(typed, meant, "facts")
        yield Finding(Doubt.TYPO, Place(typed, Part.NAME), message, (meant,), remedies=remedies)
    values_read: defaultdict[Fact, Counter[str]] = defaultdict(Counter)
    values_given: defaultdict[Fact, Counter[str]] = defaultdict(Counter)
    for counts, lines in ((values_read, tests), (values_given, effects)):
        for fact, _, number in (line for line in lines if line.fact.type is FactType.CHOICE):
            counts[fact][fact.spell(number)] += 1
    for fact in (fact for fact in domain.facts.values() if fact.type is FactType.CHOICE):
        values_given[fact][fact.spell(domain.start[fact.index])] += 1
        for typed, meant in _slips(fact.values[1:], values_read[fact], values_given[fact]):
            message = _message(typed, meant, f'values of "{fact.name}"')
            remedies = (respelling_value(fact, typed, meant),)
            yield Finding(Doubt.TYPO, Place(fact.name, Part.NAME), message, remedies=remedies)


def _message(typed: str, meant: str, what: str) -> str:
    if typed.casefold() == meant.casefold():
        return f'"{meant}" and "{typed}" are two {what}, but differ only in case.'
    return f'"{meant}" and "{typed}" are two {what}, but look like a typo of each other.'


def _slips(
    names: Iterable[str], read: Counter[str], given: Counter[str]
) -> Iterator[tuple[str, str]]:
    """Each pair has the likely typo first."""

    def standing(name: str) -> tuple[bool, int, int, bool]:
        is_whole = bool(read[name] and given[name])
        return is_whole, read[name] + given[name], len(name), name.islower()

    for pair in _near_pairs(list(names)):
        typed, meant = sorted(pair, key=standing)
        is_one_word = _bare(typed) == _bare(meant)
        if is_one_word or (not standing(typed)[0] and _differ_by_a_slip(typed, meant)):
            yield typed, meant


def _near_pairs(names: Collection[str]) -> Iterable[tuple[str, str]]:
    """Names that are one edit apart are the same with one letter left out of each."""
    first: dict[int, str] = {}  # By hash, as most remainders are one of a kind.
    by_remainder: dict[int, list[str]] = {}
    for name in names:
        bare = _bare(name)
        letters = (at for at, each in enumerate(bare[:_LONGEST_NAME]) if not each.isdigit())
        for remainder in {bare, *(bare[:at] + bare[at + 1 :] for at in letters)}:
            if (other := first.setdefault(hash(remainder), name)) != name:
                by_remainder.setdefault(hash(remainder), [other]).append(name)
    few = (near for near in by_remainder.values() if len(near) <= _LONGEST_SERIES)
    return sorted({pair for near in few for pair in combinations(near, 2)})


def _bare(name: str) -> str:
    """Without case, and without the signs that part words. Those between digits count."""
    return re.sub(r"(?<!\d)[-_.]|[-_.](?!\d)", "", name.casefold())


def _differ_by_a_slip(first: str, second: str) -> bool:
    words = [re.findall(r"[^\W\d_]+", name.casefold()) for name in (first, second)]
    differing = set(words[0]) ^ set(words[1])
    shorter, longer = sorted((_bare(first), _bare(second)), key=len)
    is_swap = sorted(shorter) == sorted(longer)
    changed = sum(a != b for a, b in zip(shorter, longer, strict=False))
    if len(shorter) == len(longer) and changed > (2 if is_swap else 1):
        return False
    return max(map(len, differing), default=0) >= _SHORTEST_WORD - is_swap
