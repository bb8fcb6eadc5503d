"""The docked panels. They show the document and ask it for edits; they own no data."""
