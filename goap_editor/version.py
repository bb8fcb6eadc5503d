"""Which GOAP Editor this is."""

from importlib.metadata import version


def describe_version() -> str:
    return f"GOAP Editor {version('goap-editor')}"
