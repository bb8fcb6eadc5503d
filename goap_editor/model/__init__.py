"""The project and what its facts, requisites and effects mean: immutable values."""
