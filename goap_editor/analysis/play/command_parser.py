"""Understands what a player types: an action, however it is spaced or cased, or a command."""

import unicodedata
from collections.abc import Collection
from enum import StrEnum

from goap_editor.errors import GoapError
from goap_editor.wording import did_you_mean, quoted

_MOST_NAMED = 8


class Command(StrEnum):
    LOOK = "look"
    HINT = "hint"
    UNDO = "undo"
    RESET = "reset"
    HELP = "help"
    QUIT = "quit"


_COMMANDS = {str(command): command for command in Command} | {
    "?": Command.HELP,
    "exit": Command.QUIT,
}


def understand(typed: str, names: Collection[str]) -> Command | str:
    """A whole name beats a command, which beats a beginning. `/look` is always the command."""
    typed = typed.strip()
    if typed in names:
        return typed
    wanted = _squashed(typed)
    squashed = {name: _squashed(name) for name in names}
    matches = [name for name in names if squashed[name] == wanted]
    if not matches and (command := _COMMANDS.get(wanted.removeprefix("/"))):
        return command
    matches = matches or [name for name in names if wanted and squashed[name].startswith(wanted)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        either = quoted(matches, "or", _MOST_NAMED)
        raise GoapError(f'"{typed}" could be {either}. Type more of the name.')
    advice = did_you_mean(typed, [*names, *Command]) or ' "look" lists what you can do.'
    raise GoapError(f'There is no action "{typed}".{advice}')


def _squashed(text: str) -> str:
    folded = unicodedata.normalize("NFKC", text).casefold()
    return "".join(letter for letter in folded if not (letter.isspace() or letter in "-_"))
