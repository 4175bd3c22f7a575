"""A regular package, or the one of this name that textstat installs would be found first."""
