"""What each command does and prints. `cli` imports a command's module only when it is run."""

from enum import IntEnum


class Exit(IntEnum):
    DONE = 0
    IMPOSSIBLE = 1
    BAD_INPUT = 2
    GAVE_UP = 3
    INTERRUPTED = 130
    PIPE_CLOSED = 141
