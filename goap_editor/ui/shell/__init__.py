"""The window around the canvas: docks, tabs, toolbar, dialogs and the first screen."""
