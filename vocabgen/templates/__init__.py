"""Families of items, from a stem, a key and distractors whose fields take lists of values."""
