"""Texts: their sources, cleaning and readability, and the library."""
