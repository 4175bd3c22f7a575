"""Pilots: design one, keep its forms sound, give it to students, and report on it."""
