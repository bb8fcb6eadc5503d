"""Facts, actions, goals, the project and the language they are typed in: immutable values."""
