"""What each command does and prints. A module is imported only when its command is run."""
