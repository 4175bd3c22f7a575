"""Families of items from a template."""
