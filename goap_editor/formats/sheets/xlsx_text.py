"""XLSX spells a character that XML would lose as `_x000D_`, and a typed `_x` as `_x005F_x`."""

import re

from openpyxl.utils.escape import unescape

_NEEDS_ESCAPING = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


def escaped(text: str) -> str:
    """openpyxl's own leaves out the underscore, and some of the characters."""
    return _NEEDS_ESCAPING.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def unescaped(text: str) -> str:
    """An emoji may come as two escapes, which are its halves in UTF-16."""
    return unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
