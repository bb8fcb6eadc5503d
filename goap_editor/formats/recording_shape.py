"""Reads one line of a recording, and checks all of it that is ever shown."""

import json
from typing import Any, NoReturn

from goap_editor.errors import GoapError
from goap_editor.runtime.snapshot import State

_WHOLE = int
_VALUE = (bool, int, str)
_THING = (int, str)
_COUNTS = {"*": _WHOLE}
_LINE = {
    "tick": _WHOLE,
    "snapshot": bool,
    "world": {
        "beliefs": {"*": _VALUE},
        "queues": {"*": [_THING]},
        "arrived": _COUNTS,
        "totals": _COUNTS,
        "actions": {"*": _COUNTS},
    },
    "agents": {
        "*": {
            **dict.fromkeys(("name", "kind", "goal", "action"), str),
            **dict.fromkeys(("step", "since"), _WHOLE),
            **dict.fromkeys(("reserved", "left_out", "totals"), _COUNTS),
            "beliefs": {"*": _VALUE},
            "priorities": {"*": (int, float)},
            "goals": {"*": str},
            "plan": [str],
            "holds": [[_THING]],
        }
    },
    "events": [
        {"agent": _WHOLE, **dict.fromkeys(("event", "action", "goal", "reason", "name"), str)}
    ],
}
"""A dict is an object, with "*" for any key. Other keys are let be. Null removes a key."""

_LARGEST = 2**63


def parse_line(raw: bytes) -> State:
    try:
        line = json.loads(raw.decode().lstrip("\ufeff"), parse_constant=_refuse)
    except (ValueError, RecursionError):
        raise GoapError("It is not valid JSON in UTF-8.") from None
    if not isinstance(line, dict):
        raise GoapError("It is not an object in { }.")
    return line


def check_tick(line: State) -> int:
    """Returns the tick."""
    _check(line, _LINE, "")
    tick = line.get("tick")
    if tick is None or tick < 0:
        raise GoapError('It needs a "tick" of 0 or more.')
    return int(tick)


def _check(content: Any, shape: Any, where: str) -> None:
    if type(shape) is dict and type(content) is dict:
        for key, inner in content.items():
            if inner is not None and (wanted := shape.get(key, shape.get("*"))):
                _check(inner, wanted, key)
    elif type(shape) is list and type(content) is list:
        for item in content:
            _check(item, shape[0], where)
    elif not (type(content) is shape or (type(shape) is tuple and type(content) in shape)):
        raise GoapError(f'"{where}" holds the wrong type of thing.')
    elif type(content) in (int, float) and abs(content) > _LARGEST:
        raise GoapError(f'"{where}" is far too large.')


def _refuse(_: str) -> NoReturn:
    raise ValueError
