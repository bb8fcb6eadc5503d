"""The States tab."""
