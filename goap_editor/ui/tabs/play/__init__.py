"""The Play tab: a table of dominoes to click, a transcript, and a random player."""
