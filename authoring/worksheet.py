"""Print what a writer of thesaurus entries works from.

python authoring/worksheet.py senses WORDS     WordNet's senses, for each `lemma<TAB>pos` line
python authoring/worksheet.py neighbors FILE   near words, for each sense that wants more
"""

import argparse
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import cast

import numpy as np
from proofreading import FEWEST_DISTRACTORS
from wordfreq import zipf_frequency

from vocabgen.generation.keys import fair_keys
from vocabgen.items import POS_NAMES, Bounds, Pos
from vocabgen.lexicon import thesaurus, vectors, wordnet
from vocabgen.lexicon.entries import EASY_LEVEL, Entry, Meaning, blocks, parse
from vocabgen.lexicon.inflection import lemmas
from vocabgen.lexicon.kinship import share_root
from vocabgen.lexicon.levels import default_levels
from vocabgen.lexicon.screening import unsuitable_word

SENSES_SHOWN = 12
# How many neighbours to show from each span of levels.
SPANS = {"easy": ((1, 1, 13), (2, 2, 9), (3, EASY_LEVEL, 5)), "hard": ((4, 4, 4), (5, 8, 19))}


def senses(lemma: str, pos: Pos) -> Iterator[str]:
    yield f"{lemma} ({POS_NAMES[pos]}) L{default_levels().level(lemma, pos)}"
    for number, sense in enumerate(thesaurus.wordnet_senses(lemma, pos)[:SENSES_SHOWN], 1):
        if (synset := wordnet.synset(sense.synset)) and not sense.proper:
            others = [word for word in synset.lemmas if word.lower() != lemma][:2]
            gloss = " ".join(synset.definition.split(";")[0].split()[:10])
            yield f"{number} {gloss}" + (f" ={','.join(others)}" if others else "")


@cache
def graded(pos: Pos) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The words that a reader would take for this part of speech, with levels and vectors."""
    levels = default_levels()
    words = [
        word
        for word, its_pos in levels.entries()
        if its_pos == pos and levels.level(word, pos) <= levels.level(word) + 1
        if (word, pos) in lemmas(word)[: 2 if pos in "nv" else 1] and not unsuitable_word(word)
    ]
    return words, np.array([levels.level(word, pos) for word in words]), vectors.matrix(words)


def wanting(entry: Entry, meaning: Meaning) -> list[str]:
    """Which of a keyed sense's two lists are too short, or too far from its key for high SIM."""
    fair = fair_keys(entry.lemma, entry.pos, meaning, default_levels())

    def short(words: tuple[str, ...]) -> bool:
        nearest = (sorted(vectors.similarity(key.lemma, w) for w in words)[-3:] for key in fair[:1])
        too_far = any(sum(three) / 3 < Bounds().sim_high + 0.015 for three in nearest)
        return len(words) < FEWEST_DISTRACTORS or too_far

    return [name for name in SPANS if meaning.keys and short(getattr(meaning, name))]


def neighbors(entry: Entry, number: int, meaning: Meaning) -> Iterator[str]:
    levels, pos = default_levels(), entry.pos
    keys = [key.lemma for key in meaning.keys]
    shown = ", ".join(f"{key} L{levels.level(key, pos)}" for key in keys)
    example = meaning.example.text if meaning.example else ""
    yield f"{entry.lemma}.{pos} {number} ({shown}) {example}"
    if chosen := meaning.easy + meaning.hard:
        yield f" has: {', '.join(chosen)}"
    barred = {entry.lemma, *chosen, *(word for other in entry.meanings for word in other.synonyms)}
    fair = [key for key in keys if levels.no_harder(key, entry.lemma, pos)]
    first, *others = fair or keys
    words, grades, matrix = graded(pos)
    nearness = matrix @ vectors.matrix(
        [first] if chosen else [first, first, first, *others, entry.lemma]
    ).mean(axis=0)
    for name, spans in SPANS.items():
        if name not in wanting(entry, meaning):
            continue
        picked: list[int] = []
        for lowest, highest, count in spans:
            rows = np.flatnonzero((grades >= lowest) & (grades <= highest))
            nearest = rows[np.argsort(-nearness[rows])[: count + 15]]
            picked += [
                row
                for row in nearest
                if words[row] not in barred
                and not any(share_root(words[row], word) for word in (entry.lemma, *keys))
            ][:count]
        commoner = zipf_frequency(first, "en")
        yield f" {name}: " + " ".join(
            words[row] + "+" * (zipf_frequency(words[row], "en") > commoner)
            for row in sorted(picked, key=lambda row: -nearness[row])
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheet", choices=["senses", "neighbors"])
    parser.add_argument("file", type=Path)
    arguments = parser.parse_args()
    text = arguments.file.read_text(encoding="utf-8")
    if arguments.sheet == "senses":
        for lemma, pos, *_ in (line.split("\t") for line in text.splitlines()):
            print(*senses(lemma, cast(Pos, pos)), sep="\n")
        return
    for entry in map(parse, blocks(text)):
        for number, meaning in enumerate(entry.meanings, 1):
            if wanting(entry, meaning):
                print(*neighbors(entry, number, meaning), sep="\n")


if __name__ == "__main__":
    main()
