"""Suggests the facts and values that could finish what is being typed."""

from typing import NamedTuple

from goap_editor.model.domain import Domain
from goap_editor.model.meaning import Kind
from goap_editor.model.tokens import continues_name, tokenize

MOST_SUGGESTIONS = 50


class Completion(NamedTuple):
    """Any of `words` could replace the text from `start` to `end`."""

    start: int
    end: int
    words: list[str]


def complete(domain: Domain, text: str, cursor: int) -> Completion:
    start = end = cursor
    while start and continues_name(text[start - 1]):
        start -= 1
    while end < len(text) and continues_name(text[end]):
        end += 1
    typed = text[start:cursor].casefold()
    before = [token.text for token in tokenize(text[:start])]
    words = [
        word
        for word in _candidates(domain, before)
        if typed in word.casefold() and word != text[start:end]
    ]
    words.sort(key=lambda word: not word.casefold().startswith(typed))
    return Completion(start, end, words[:MOST_SUGGESTIONS])


def _candidates(domain: Domain, before: list[str]) -> list[str]:
    if not before or before[-1] in ("not", ",", ";"):
        return list(domain.facts)
    fact = domain.facts.get(before[-2]) if len(before) > 1 else None
    if fact is None or before[-1] not in ("=", "==", "!="):
        return []
    return ["true", "false"] if fact.kind is Kind.FLAG else [*fact.values[1:], *fact.values[:1]]
