"""Playing a domain by hand, or at random. The Play tab and `goap-editor play` share it."""
