"""The canvas: its scene, its view, and one module for each gesture."""
