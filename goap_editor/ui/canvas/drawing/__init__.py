"""Draws dominoes and their wires at any zoom, for the canvas, a plan and a picture alike."""
