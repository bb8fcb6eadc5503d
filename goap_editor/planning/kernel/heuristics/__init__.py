"""Estimates of the cost from a state to the goal, one to a file."""
