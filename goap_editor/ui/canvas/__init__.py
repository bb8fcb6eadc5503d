"""The canvas: its scene, its view, its items and the interactions with them."""
