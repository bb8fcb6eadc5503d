"""Groups of menu commands."""
