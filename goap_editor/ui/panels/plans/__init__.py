"""The Plans panel, and the strip of steps under the canvas."""
