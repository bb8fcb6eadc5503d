"""The projects on the welcome screen."""
