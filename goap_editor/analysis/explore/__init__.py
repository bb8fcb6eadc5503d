"""Varies the Thoughts, and lists every plan that is the cheapest from some start."""
