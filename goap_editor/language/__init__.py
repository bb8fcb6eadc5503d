"""From typed text to a syntax tree, and from a tree to its value. It reads one line at a time."""
