"""XML forbids some characters, even when they are escaped."""

import re

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def fit_for_xml(text: str, stand_in: str) -> str:
    return _FORBIDDEN.sub(stand_in, text)
