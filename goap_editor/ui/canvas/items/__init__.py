"""What lies on the canvas: dominoes, links, groups and notes."""
