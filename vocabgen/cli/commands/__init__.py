"""One module for each command, which defines the command of its own name."""
