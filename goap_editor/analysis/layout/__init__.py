"""Arrange: where each domino and group goes on the canvas."""
