"""The export for games."""
