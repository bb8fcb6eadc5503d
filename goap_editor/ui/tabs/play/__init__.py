"""The Play tab: a table of dominoes to click, the story so far, and a random player."""
