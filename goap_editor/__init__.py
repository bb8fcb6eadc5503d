"""GOAP Editor. The names in `__all__` are its public interface; every submodule is private."""

from goap_editor.api import Answer, load, plan
from goap_editor.model.errors import GoapError

__all__ = ["Answer", "GoapError", "load", "plan"]
