"""The tour that builds the hotel example with a new designer."""
