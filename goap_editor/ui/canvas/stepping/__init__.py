"""Stepping through a plan: its dominoes laid end to end, and the bar with the buttons."""
