"""Reads the keys of a JSON object by type, and says where one has the wrong shape."""

from collections.abc import Iterator
from decimal import Decimal
from enum import StrEnum
from typing import TypeVar

from goap_editor.errors import GoapError
from goap_editor.model.project import UnknownKey
from goap_editor.wording import did_you_mean, nearest

_Type = TypeVar("_Type")
_Word = TypeVar("_Word", bound=StrEnum)

_DESCRIPTIONS: dict[type, str] = {
    type(None): "null",
    bool: "true or false",
    int: "a whole number",
    Decimal: "a number",
    str: "text in quotes",
    list: "a list in [ ]",
    dict: "an object in { }",
}


class Entry:
    """One object of a file. It remembers which keys were asked for, to tell the unknown ones."""

    def __init__(self, content: object, where: str) -> None:
        self.where = where
        self._content: dict[str, object] = expect(content, where, dict)
        self._asked: list[str] = []

    def optional(self, key: str, *types: type[_Type]) -> _Type | None:
        self._asked.append(key)
        if key not in self._content:
            return None
        return expect(self._content[key], self.place_of(key), *types)

    def required(self, key: str, *types: type[_Type]) -> _Type:
        content = self.optional(key, *types)
        if content is None:
            similar = nearest(key, self._content.keys() - self._asked)
            advice = f' Is "{similar}" meant to be it?' if similar else ""
            raise GoapError(f'{self.where}: "{key}" is missing.{advice}')
        return content

    def one_of(self, key: str, options: dict[str, _Type]) -> _Type:
        word = self.required(key, str)
        if word not in options:
            advice = did_you_mean(word, options) or f" It is one of: {', '.join(options)}."
            raise GoapError(f'{self.place_of(key)}: "{word}" is unknown.{advice}')
        return options[word]

    def text(self, key: str) -> str:
        return self.optional(key, str) or ""

    def given(self, key: str, default: _Type, *types: type[_Type]) -> _Type:
        """Its type is the default's, unless others are named."""
        content = self.optional(key, *types or (type(default),))
        return default if content is None else content

    def word(self, key: str, default: _Word) -> _Word:
        if self.optional(key, str) is None:
            return default
        return self.one_of(key, {str(each): each for each in type(default)})

    def items(self, key: str) -> Iterator[tuple[object, str]]:
        """Each item of a list, with its place."""
        for number, item in enumerate(self.optional(key, list) or (), 1):
            yield item, f"{self.place_of(key)}, item {number}"

    def texts(self, key: str) -> tuple[str, ...]:
        return tuple(expect(item, where, str) for item, where in self.items(key))

    def entries(self, key: str) -> list["Entry"]:
        return [Entry(item, where) for item, where in self.items(key)]

    def mapping(self, key: str, *types: type[_Type]) -> dict[str, _Type]:
        content: dict[str, object] = self.optional(key, dict) or {}
        where = self.place_of(key)
        return {name: expect(item, f'{where}, "{name}"', *types) for name, item in content.items()}

    def name(self, noun: str) -> str:
        """Reads the name, by which later messages call this entry."""
        name = self.required("name", str)
        self.where = f'{noun} "{name}"'
        return name

    def unknown_keys(self) -> tuple[UnknownKey, ...]:
        """Call this last."""
        return tuple(
            UnknownKey(key, content, nearest(key, self._asked))
            for key, content in self._content.items()
            if key not in self._asked
        )

    def place_of(self, key: str) -> str:
        return f'{self.where}, "{key}"'


def expect(content: object, where: str, *types: type[_Type]) -> _Type:
    if isinstance(content, Decimal) and Decimal not in types and _is_whole(content):
        content = int(content)  # Some tools write every number with a point.
    # Exact types, since to Python `true` is also a whole number.
    if type(content) in types and isinstance(content, types):
        return content
    wanted = [_DESCRIPTIONS[each] for each in types if not (each is int and Decimal in types)]
    raise GoapError(
        f"{where}: Expected {' or '.join(wanted)}, but found {_DESCRIPTIONS[type(content)]}."
    )


def _is_whole(number: Decimal) -> bool:
    return abs(number) < 2**63 and number == int(number)


def check_version(top: Entry, newest: int) -> None:
    version = top.required("version", int)
    if version > newest:
        raise GoapError(
            f'Its "version" is {version}, and this GOAP Editor reads up to {newest}. '
            "Open it with a newer GOAP Editor."
        )
    if version < 1:
        raise GoapError(f'Its "version" is {version}, but versions start at 1.')
