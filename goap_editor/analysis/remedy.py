"""An edit that is offered to the designer."""

from collections.abc import Callable
from typing import NamedTuple

from goap_editor.model.project import Project


class Remedy(NamedTuple):
    caption: str
    change: Callable[[Project], Project]
