"""JSON to plain values and back, with exact decimals and errors that name the line."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from json.encoder import encode_basestring

from goap_editor.errors import GoapError

DEEPEST = 100
_LONGEST_NUMBER = 100
_LARGEST_EXPONENT_DIGITS = 4

_TOKEN = re.compile(
    r'(?P<text>"(?:[^"\\]|\\.)*+")(?P<colon>\s*:)?|(?P<open>[{\[])|(?P<close>[}\]])'
    r"|(?P<constant>NaN|Infinity)|(?P<number>[0-9][0-9.]*(?:[eE][+-]?(?P<exponent>[0-9]+))?)"
)
_MERGE_MARKER = re.compile(r"^(?:<{7}|={7}|>{7})", re.MULTILINE)
_TRAILING_COMMA = re.compile(r",\s*[}\]]")


def parse_json(text: str) -> object:
    if not text.strip():
        raise GoapError("The file is empty.")
    if marker := _MERGE_MARKER.search(text):
        raise _error_at(text, marker.start(), "This is a merge marker. Finish the merge first.")
    try:
        # Numbers stay text for now: Python's own reading of huge ones fails without a place.
        json.loads(text, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        raise _error_at(text, error.pos, _explain(text, error)) from None
    except RecursionError:
        pass  # The scan below names the place.
    _scan(text)
    return json.loads(text, parse_float=Decimal)


class Spread:
    """A list that is written with each item on a line of its own.

    Its items may be made as they are written, so that a large file is not held twice.
    """

    def __init__(self, items: Iterable[object]) -> None:
        self._items = items

    def __iter__(self) -> Iterator[object]:
        return iter(self._items)


class Spaced(Spread):
    """With empty lines between the items. To git, changes to lines that touch are a conflict."""


class SpreadObject(dict[str, object]):
    """An object that is written with each key on a line of its own."""


def write_json(value: object) -> str:
    return _written(value, "") + "\n"


def _written(value: object, indent: str) -> str:
    if isinstance(value, str):
        return encode_basestring(value)
    if type(value) in (int, Decimal):
        return str(value)
    spread = isinstance(value, Spread | SpreadObject)
    inner = indent + "  " if spread else indent
    if isinstance(value, Mapping):
        brackets = "{}"
        items = [f"{_written(key, inner)}: {_written(item, inner)}" for key, item in value.items()]
    elif isinstance(value, list | tuple | Spread):
        brackets = "[]"
        items = [_written(item, inner) for item in value]
    else:
        return json.dumps(value)
    if spread and items:
        between = ",\n" + "\n" * isinstance(value, Spaced) + inner
        items[0] = f"{brackets[0]}\n{inner}{items[0]}"
        items[-1] += f"\n{indent}{brackets[1]}"
        return between.join(items)
    return brackets[0] + ", ".join(items) + brackets[1]


def _scan(text: str) -> None:
    """Refuses what Python's reader would let pass, or fail on without saying where."""
    open_keys: list[set[str]] = []
    for token in _TOKEN.finditer(text):
        if token["open"]:
            open_keys.append(set())
        elif token["close"]:
            open_keys.pop()
        for cause in _faults(token, open_keys):
            raise _error_at(text, token.start(), cause)


def _faults(token: re.Match[str], open_keys: list[set[str]]) -> Iterator[str]:
    if len(open_keys) > DEEPEST:
        yield f"Brackets are nested deeper than the limit of {DEEPEST}."
    elif token["constant"]:
        yield f"{token['constant']} is not a number that JSON allows."
    elif token["number"]:
        too_long = len(token["number"]) > _LONGEST_NUMBER
        if too_long or len(token["exponent"] or "") > _LARGEST_EXPONENT_DIGITS:
            yield "This number is far too long."
    elif token["text"]:
        content = json.loads(token["text"]) if "\\" in token["text"] else token["text"][1:-1]
        if not content.isascii() and any("\ud800" <= each <= "\udfff" for each in content):
            yield "This text holds half of a \\u pair, which is no character."
        if token["colon"]:
            if content in open_keys[-1]:
                yield f'The key "{content}" appears twice in one object. Keep one.'
            open_keys[-1].add(content)


def _explain(text: str, error: json.JSONDecodeError) -> str:
    rest = text[error.pos :]
    before = text[: error.pos].rstrip()
    if not rest.strip():
        return "The file ends too early. It may have been cut off."
    if _TRAILING_COMMA.match(rest) or (rest[0] in "}]" and before.endswith(",")):
        return "JSON allows no comma before a closing bracket."
    if rest.startswith(("//", "/*", "#")):
        return "JSON allows no comments."
    if rest[0] in "'“”‘’":
        return 'JSON needs plain double quotes (") around text.'
    return f"This is not valid JSON: {error.msg[0].lower()}{error.msg[1:].removesuffix(' at')}."


def _error_at(text: str, position: int, cause: str) -> GoapError:
    line = text.count("\n", 0, position) + 1
    column = position - text.rfind("\n", 0, position)
    return GoapError(f"Line {line}, column {column}: {cause}")
