"""JSON text, and the shapes by which each format is described."""
