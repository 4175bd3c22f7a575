"""The HTTP API and the teacher's pages."""
