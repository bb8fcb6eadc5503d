"""Edits. Each is a pure function from one project to the next, which makes undo trivial."""
