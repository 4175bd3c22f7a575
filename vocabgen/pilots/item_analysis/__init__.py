"""The item analysis of a `Results`: `core` is always run, and `sections` on request."""
