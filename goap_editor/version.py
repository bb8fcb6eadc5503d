"""Which GOAP Editor this is."""

from importlib.metadata import version

from goap_editor.planning.kernel import IS_COMPILED


def describe_version() -> str:
    planner = "compiled" if IS_COMPILED else "interpreted: the same plans, but far slower"
    return f"GOAP Editor {version('goap-editor')} (planner {planner})"
