"""Files that ship with the editor: its style sheet and the JSON Schemas."""
