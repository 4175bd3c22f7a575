"""The HTTP API: one blueprint for each area."""
