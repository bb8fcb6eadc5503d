"""The project file, `.goap.json`."""
