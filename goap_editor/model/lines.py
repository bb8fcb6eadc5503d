"""One line of a project, read. Dominoes that have the same line share it, and the work on it."""

from dataclasses import dataclass
from typing import NamedTuple

from goap_editor.model.binding import Mention, mentions
from goap_editor.model.errors import GoapError
from goap_editor.model.expressions import Name
from goap_editor.model.language import Assignment, Syntax, parse_line
from goap_editor.model.project import Domino, Part, Place, noun_for
from goap_editor.model.templates import Arguments, fill, fill_syntax


@dataclass(eq=False, slots=True)
class Line:
    part: Part
    text: str
    """With its blanks filled in."""
    syntax: Syntax | GoapError
    first_seen: str
    mentions: list[Mention]


class Draft(NamedTuple):
    """A goal, an action, or one filling of a template, with its lines read but not yet bound."""

    domino: Domino
    name: str
    arguments: Arguments
    lines: list[tuple[Place, Line]]

    def describe(self) -> str:
        filled = f' as "{self.name}"' if self.name != self.domino.name else ""
        return f'{noun_for(self.domino)} "{self.domino.name}"{filled}'


def describe_line(owner: str, part: Part, text: str) -> str:
    shown = text if len(text) <= 200 else f"{text[:200]}…"
    return f'{owner}, {part.removesuffix("s")} "{shown}"'


def read_line(owner: str, part: Part, typed: str, arguments: Arguments, fact: str = "") -> Line:
    """A formula is read as an assignment to its `fact`."""
    text = fill(typed, arguments)
    where = describe_line(owner, part, text)
    try:
        syntax = parse_line(typed, part)
        if "{" in typed:
            syntax = fill_syntax(syntax, arguments)
    except GoapError as error:
        return Line(part, text, error, where, [])
    if part is Part.FORMULA and not isinstance(syntax, Assignment):
        syntax = Assignment(Name(fact, span=syntax.span), "=", syntax)
    return Line(part, text, syntax, where, mentions(syntax, part, {}))
