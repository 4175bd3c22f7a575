"""Download, verify and compile the models."""
