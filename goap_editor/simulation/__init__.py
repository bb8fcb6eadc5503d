"""The editor's own use of the runtime: runs with no game, and what is shown of them."""
