"""One parsed line of a project. Dominoes that have the same line share it, and the work on it."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from goap_editor.compiler.binding import Mention, mentions
from goap_editor.compiler.templates import Arguments, fill, fill_syntax
from goap_editor.errors import GoapError
from goap_editor.language.expressions import Chain, Name, Truth
from goap_editor.language.statements import Assignment, Syntax, parse_line
from goap_editor.language.tokens import BLANK
from goap_editor.model.project import Domino, Part, Place
from goap_editor.model.semantics import Comparison

_LONGEST_QUOTE = 200


class Owner(NamedTuple):
    """What a line stands on, for messages."""

    noun: str
    name: str
    filled_name: str

    def __str__(self) -> str:
        filled = f' as "{self.filled_name}"' if self.filled_name != self.name else ""
        return f'{self.noun} "{self.name}"{filled}'


@dataclass(eq=False, slots=True)
class Line:
    part: Part
    text: str
    """With its blanks filled in."""
    first_owner: Owner
    syntax: Syntax | GoapError
    mentions: tuple[Mention, ...]
    compares_blanks: bool = False
    """It is `{from} != {to}` or the like."""
    is_reread: bool = False
    """Other lines have had a say in which of its names are facts."""

    def where(self, owner: Owner | None = None) -> str:
        shown = self.text if len(self.text) <= _LONGEST_QUOTE else f"{self.text[:_LONGEST_QUOTE]}…"
        return f'{owner or self.first_owner}, {self.part.removesuffix("s")} "{shown}"'

    def compare_as_words(self) -> None:
        assert isinstance(self.syntax, Chain)
        (left, right), (sign,) = self.syntax.operands, self.syntax.signs
        self.syntax = Truth((left == right) == (sign == Comparison.EQUAL), span=self.syntax.span)
        self.mentions, self.compares_blanks = (), False


class ParsedDomino(NamedTuple):
    """A goal, an action or one grounding of a template, with lines parsed but not yet bound."""

    domino: Domino
    name: str
    arguments: Arguments
    lines: list[tuple[Place, Line]]
    owner: Owner


def read_line(owner: Owner, part: Part, typed: str, arguments: Arguments) -> Line:
    """A formula is read as an assignment to its owner."""
    try:
        if part is not Part.FORMULA and "{" not in typed:
            return Line(part, typed, owner, *_read_plainly(typed, part))
        unfilled = parse_line(typed, part)
        syntax = fill_syntax(unfilled, arguments) if "{" in typed else unfilled
    except GoapError as error:
        return Line(part, fill(typed, arguments), owner, error, ())
    if part is Part.FORMULA and not isinstance(syntax, Assignment):
        syntax = Assignment(Name(owner.name, span=syntax.span), "=", syntax)
    found = mentions(syntax, part, {})
    compares = _compares_blanks(unfilled) and len(found) == 2 and found[1].choice is not None
    return Line(part, fill(typed, arguments), owner, syntax, found, compares)


@lru_cache(maxsize=8192)
def _read_plainly(text: str, part: Part) -> tuple[Syntax, tuple[Mention, ...]]:
    syntax = parse_line(text, part)
    return syntax, mentions(syntax, part, {})


def _compares_blanks(syntax: Syntax) -> bool:
    return isinstance(syntax, Chain) and all(
        isinstance(side, Name) and BLANK.fullmatch(side.text) for side in syntax.operands
    )
