"""Closest-in-meaning vocabulary questions, made to a difficulty profile."""
