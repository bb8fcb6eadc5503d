"""The Thoughts panel: every fact, at the start and at the present step."""
