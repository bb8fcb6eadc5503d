"""`goap-editor --version`"""

from argparse import Namespace
from importlib.metadata import version

from goap_editor.terminal import Exit


def describe_version() -> str:
    return f"GOAP Editor {version('goap-editor')}"


def run(_: Namespace) -> int:
    print(describe_version())
    return Exit.DONE
