"""Things that are allowed but probably not meant. They warn, and block nothing."""
