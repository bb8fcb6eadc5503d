"""The window around the canvas: docks, tabs, toolbar and the first screen."""
