"""The light and the dark look."""
