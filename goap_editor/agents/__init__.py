"""Agents that run plans in a shared world. `world.py` is the way in; nothing here knows Qt."""
