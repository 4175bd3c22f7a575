"""Data written for the project: the thesaurus, starter passages, levels and fitted weights."""
