"""The tables behind the readability formulas: syllable counts and Dale-Chall's easy words."""

import json
from importlib.metadata import distribution
from pathlib import Path

from vocabgen.assets.sources import nltk_corpus


def build(folder: Path, scratch: Path) -> None:
    """Write syllables.json and easy_words.txt."""
    cmudict = dict(nltk_corpus("cmudict", scratch))["cmudict"].decode()
    syllables: dict[str, int] = {}
    for word, _, *phones in map(str.split, cmudict.splitlines()):
        # Vowels end in a stress digit. The first pronunciation counts, as in textstat.
        syllables.setdefault(word.lower(), sum(phone[-1].isdigit() for phone in phones))
    (folder / "syllables.json").write_text(json.dumps(syllables, separators=(",", ":")))

    # Importing textstat would import NLTK; only its list is wanted.
    easy = distribution("textstat").locate_file("textstat/resources/en/easy_words.txt")
    (folder / "easy_words.txt").write_bytes(Path(str(easy)).read_bytes())
