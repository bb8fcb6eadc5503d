"""The inspector, and its page for each thing that can be selected."""
