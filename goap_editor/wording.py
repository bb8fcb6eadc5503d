"""Help with wording messages: plurals, lists of names, and "Did you mean?"."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` is most likely a misspelling of."""
    by_folded = {candidate.casefold(): candidate for candidate in known if candidate != word}
    matches = get_close_matches(word.casefold(), by_folded, n=1, cutoff=0.7)
    # In a short word, two swapped letters leave too little alike: "adn", "mni".
    letters = sorted(word.casefold())
    matches = matches or [known for known in by_folded if sorted(known) == letters]
    return by_folded[matches[0]] if matches else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing when no known word is close."""
    match = nearest(word, known)
    return f' Did you mean "{match}"?' if match else ""


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def quoted(names: Sequence[str], last_word: str = "and", most: int = 4) -> str:
    """`"a", "b" and "c"`, or `"a", "b" and 7 more`"""
    return listed([*(f'"{name}"' for name in names[:most]), *names[most:]], last_word, most)


def listed(names: Sequence[str], last_word: str = "and", most: int = 4) -> str:
    shown = list(names[:most])
    last = f"{len(names) - most:,} more" if len(names) > most else shown.pop()
    return f"{', '.join(shown)} {last_word} {last}" if shown else last
