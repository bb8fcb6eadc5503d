"""`goap-editor --version`"""

from argparse import Namespace

from goap_editor.cli.exit_status import Exit
from goap_editor.version import describe_version


def run(_: Namespace) -> int:
    print(describe_version())
    return Exit.DONE
