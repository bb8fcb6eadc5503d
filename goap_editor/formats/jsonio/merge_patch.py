"""The difference between two states, as a JSON merge patch (RFC 7386)."""

from typing import Any

from goap_editor.runtime.snapshot import State


def patch_between(old: State, new: State) -> State:
    patch: State = dict.fromkeys(key for key in old if key not in new)
    for key, content in new.items():
        before = old.get(key)
        if before != content:
            if isinstance(before, dict) and isinstance(content, dict):
                content = patch_between(before, content)
            patch[key] = content
    return patch


def patched(old: Any, patch: State) -> State:
    """A new state. It shares with the old one whatever has not changed."""
    new = dict(old) if isinstance(old, dict) else {}
    for key, content in patch.items():
        if content is None:
            new.pop(key, None)
        else:
            new[key] = patched(new.get(key), content) if isinstance(content, dict) else content
    return new
