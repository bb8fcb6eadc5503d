"""What keeps work from being lost: to a crash, to an error, or to another program."""
