"""Figural analogies: A is to B as C is to what."""
