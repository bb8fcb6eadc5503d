"""How a domino looks, for the canvas and the plan strip alike: face, geometry, painter."""
