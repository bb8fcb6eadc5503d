"""Actions in spreadsheets: a row is an action."""
