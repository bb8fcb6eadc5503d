"""The tabs beside the canvas, a package for each."""
