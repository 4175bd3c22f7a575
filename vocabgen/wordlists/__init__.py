"""Users' word lists and graded lists, however they were saved or typed."""

from vocabgen.wordlists.graded import GradedWord, read_graded
from vocabgen.wordlists.targets import TargetSpec, parse_target
from vocabgen.wordlists.words import read_words, split_words

__all__ = ["GradedWord", "TargetSpec", "parse_target", "read_graded", "read_words", "split_words"]
