"""Bulk jobs: a large request, made in batches by workers while the user does other things."""
