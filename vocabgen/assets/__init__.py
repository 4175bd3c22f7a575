"""Download, verify and compile the models, and find them afterwards."""

from vocabgen.assets.parts import derived, path, setup

__all__ = ["derived", "path", "setup"]
