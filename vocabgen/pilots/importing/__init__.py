"""Result files: one module a format, read alone or matched to the items of saved quizzes."""

from vocabgen.pilots.importing.bare import read_responses
from vocabgen.pilots.importing.blanks import Blank

__all__ = ["Blank", "read_responses"]
