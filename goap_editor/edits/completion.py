"""Suggests the facts and values that could finish what is being typed."""

from collections.abc import Iterable
from typing import NamedTuple

from goap_editor.compiler.domain import Domain
from goap_editor.language.tokens import Token, TokenKind, continues_name, tokenize
from goap_editor.model.semantics import FactType

MOST_SUGGESTIONS = 50
_BEFORE_ANY_FACT = ("not", "and", "or", "if", "else", "(", ",", ";")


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
    before = list(tokenize(text[:start]))
    words = [
        word
        for word in _candidates(domain, before)
        if typed in word.casefold() and word != text[start:end]
    ]
    words.sort(key=lambda word: not word.casefold().startswith(typed))
    return Completion(start, end, words[:MOST_SUGGESTIONS])


def _candidates(domain: Domain, before: list[Token]) -> list[str]:
    if before and before[-1].text in ("=", "==", "!=") and len(before) > 1:
        fact = domain.facts.get(before[-2].text)
        if fact and fact.type is FactType.FLAG:
            return ["true", "false"]
        if fact and fact.type is FactType.CHOICE:
            return [*fact.values[1:], *fact.values[:1]]
    if before and (before[-1].kind is not TokenKind.SIGN or before[-1].text in (")", "{")):
        return []
    if before and before[-1].text not in _BEFORE_ANY_FACT:
        return [name for name, fact in domain.facts.items() if fact.type is FactType.COUNTER]
    return list(domain.facts)


def complete_whole(names: Iterable[str], text: str) -> Completion:
    """For a field that holds one name, which may have spaces."""
    typed = text.strip().casefold()
    words = [name for name in names if typed in name.casefold() and name != text]
    return Completion(0, len(text), words[:MOST_SUGGESTIONS])
