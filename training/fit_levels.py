"""Compute corpora/levels.tsv: a level from 1 to 8 for each lemma and part of speech.

    python training/fit_levels.py DATA NLTK_DATA

DATA holds wordlists/ (see docs/data.md); NLTK_DATA is NLTK's data folder, whose
tagged corpora say how a spelling's frequency divides among its parts of speech.
"""

import argparse
import csv
import math
import re
from collections import Counter, defaultdict
from pathlib import Path

import nltk
import numpy as np
from lemminflect import getAllInflections, getAllInflectionsOOV
from nltk.corpus import brown, conll2000, masc_tagged, wordnet
from scipy.stats import rankdata
from wordfreq import word_frequency

from vocabgen.folders import CORPORA
from vocabgen.items import MAX_LEVEL, POS_OF_NAME
from vocabgen.lexicon.spelling import american, british

Entry = tuple[str, str]
BAND = 1000
# Articles, pronouns, prepositions and the like fill this much of any graded list's first band.
FUNCTION_WORDS = 150
# Rare derivatives (godless, sander) would crowd out the words that learners have to learn.
DERIVED_FLOOR = 1.2e-6
PROSE = (
    ("brown/c???",),
    ("framenet_v17/lu/*.xml",),
    ("abc/*.txt", "masc_tagged/written/*.txt"),
    ("europarl_raw/english/*", "state_union/*.txt", "inaugural/*.txt"),
)
CEFR = {"A1": 1, "A2": 2, "B1": 3, "B2": 4, "C1": 5, "C2": 6}
UNIVERSAL = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}
TAGS = {"NNP": "name", "NP": "name", "NN": "n", "NR": "n", "VB": "v", "JJ": "a", "RB": "r"}
TAGS |= {"BE": "v", "HV": "v", "DO": "v", "QL": "r"}
HEADER = """\
# Word levels from 1 (easiest) to 8, in bands of 1,000 words, easiest first. CC BY-SA 4.0.
# Computed by training/fit_levels.py; docs/data.md credits the sources.
"""


def rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def tag_counts() -> dict[str, Counter[str]]:
    """How often each spelling is a noun, verb, adjective, adverb, name or something else."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for corpus in (brown, masc_tagged, conll2000):
        for word, tag in corpus.tagged_words():
            if tag and "-TL" not in tag:
                counts[word.lower()][TAGS.get(tag[:3]) or TAGS.get(tag[:2], "other")] += 1
    return counts


def wordnet_entries() -> dict[Entry, float]:
    """Every one-word common lemma, with a rough weight for its part of speech."""
    weights: dict[Entry, float] = defaultdict(float)
    for synset in wordnet.all_synsets():
        pos = synset.pos().replace("s", "a")
        for lemma in synset.lemmas():
            word = lemma.name()
            if word.islower() and word.replace("-", "").isalpha() and len(word) > 1:
                weights[american(word), pos] += lemma.count() + (0.1 if pos == "v" else 0.3)
    return weights


def surface_forms(word: str, pos: str) -> set[str]:
    forms = {word, british(word)}
    for spelling in tuple(forms):
        table = getAllInflections(spelling, UNIVERSAL[pos])
        if not table and pos in "nv":
            table = getAllInflectionsOOV(spelling, UNIVERSAL[pos])
        forms.update(form for spellings in table.values() for form in spellings)
    return forms


def prose_counts(nltk_data: Path) -> list[Counter[str]]:
    """Word counts in each body of edited prose."""
    bodies = []
    for patterns in PROSE:
        paths = (path for pattern in patterns for path in (nltk_data / "corpora").glob(pattern))
        text = " ".join(path.read_text(encoding="latin-1") for path in sorted(paths))
        if patterns[0].startswith("framenet"):
            text = " ".join(set(re.findall("<text>(.*?)</text>", text)))
        # Capitalised words are left out, since Carter is no evidence for carter.
        bodies.append(Counter(re.findall(r"(?<![\w/])[a-z]+\b", text)))
    return bodies


def frequencies(weights: dict[Entry, float], nltk_data: Path) -> dict[Entry, float]:
    """Each entry's frequency: the geometric mean over wordfreq and the bodies of prose.

    wordfreq leans to the web and to speech, and learners meet most words in print. A geometric
    mean also favours a word that is used everywhere over one that is common in a single field.
    """
    owners: dict[str, list[Entry]] = defaultdict(list)
    for word, pos in weights:
        if "-" not in word and word_frequency(word, "en") > 1e-8:
            for form in surface_forms(word, pos):
                owners[form].append((word, pos))
    counts, bodies = tag_counts(), prose_counts(nltk_data)
    sizes = np.array([body.total() for body in bodies])
    totals: dict[Entry, np.ndarray] = defaultdict(lambda: np.zeros(1 + len(bodies)))
    for form, entries in owners.items():
        seen, weight = counts[form], sum(weights[entry] for entry in entries)
        found = np.array([word_frequency(form, "en"), *(body[form] for body in bodies)])
        for entry in entries:
            same_pos = sum(weights[other] for other in entries if other[1] == entry[1])
            share = seen[entry[1]] * weights[entry] / same_pos + 2 * weights[entry] / weight
            totals[entry] += found * share / (seen.total() + 2)
    blended = {}
    for entry, (general, *found) in totals.items():
        prose = (np.array(found) / sizes + 0.2 * general) / 1.2
        blended[entry] = general**0.3 * math.exp(np.log(prose).mean()) ** 0.7
    return blended


def cefr_levels(data: Path) -> dict[Entry, int]:
    levels: dict[Entry, int] = {}
    for name in ("cefrj_1.5.csv", "octanove_c1c2.csv"):
        for row in rows(data / "wordlists" / name):
            pos = POS_OF_NAME.get(row["pos"], "v" if row["pos"].endswith("-verb") else "other")
            for word in row["headword"].split("/"):
                if word.islower() and row["cefr"] in CEFR:
                    levels.setdefault((american(word), pos), CEFR[row["cefr"]])
    return levels


def model_ratings() -> dict[Entry, int]:
    """A model's estimate of the band, 1 to 9, in which learners come to know each word."""
    lines = Path(__file__).with_name("level_ratings.tsv").read_text("utf-8").splitlines()
    fields = (line.split("\t") for line in lines if not line.startswith("#"))
    return {(word, pos): int(rating) for word, pos, rating in fields}


def on_scale(classes: np.ndarray, scale: np.ndarray) -> np.ndarray:
    """Put each of a list's classes at the median of its words on the frequency scale."""
    values = np.full(len(classes), math.nan)
    for each in np.unique(classes[~np.isnan(classes)]):
        values[classes == each] = np.nanmedian(scale[classes == each])
    return values


def difficulties(data: Path, nltk_data: Path) -> dict[Entry, float]:
    """Each entry's blend of frequency, CEFR level, word-family band and rating."""
    weights, cefr = wordnet_entries(), cefr_levels(data)
    frequency = frequencies(weights, nltk_data)
    by_word: Counter[str] = Counter()
    for (word, _), value in frequency.items():
        by_word[word] += value
    families = {american(r["word"]): r for r in rows(data / "wordlists/bnc_coca_25k.csv")}
    function_words = {word for word, pos in cefr if pos == "other"}

    inflected = {
        form: pos
        for (word, pos), value in frequency.items()
        if value > 1e-6
        for form in surface_forms(word, pos) - {word, british(word)}
    }

    def wanted(word: str, pos: str) -> bool:
        if (word, pos) in cefr:
            return True
        value = frequency.get((word, pos), 0)
        if value < 3e-7 or value < 0.06 * by_word[word] or word in function_words:
            return False
        # Hands, higher and riding are forms of other words; striking and outdated are not.
        if word in inflected and not (pos == "a" and inflected[word] == "v"):
            return families.get(word, {}).get("headword") == word
        if families.get(word, {}).get("headword") != word and value < DERIVED_FLOOR:
            return False
        if word not in families:
            return len(word) > 6 and not wordnet.synsets(word)[0].instance_hypernyms()
        # Clipped forms such as prof and lab are listed under their full words.
        return len(word) > 2 and len(word) >= len(families[word]["headword"]) - 2

    # A rating of 0 marks a name, a clipping or a part of speech that the word hardly has.
    ratings = model_ratings()
    entries = sorted(e for e in weights if ratings.get(e) and wanted(*e))
    # Knowing a spelling in one part of speech is part of knowing it in another.
    use = [frequency.get(e, math.nan) ** 2 * by_word[e[0]] for e in entries]
    scale = np.sqrt(rankdata(-np.array(use), nan_policy="omit"))
    level = on_scale(np.array([cefr.get(entry, math.nan) for entry in entries]), scale)
    # A family's band is its headword's: it says little of a rare member.
    bands = {word: int(row["band"]) for word, row in families.items()}
    heads = {american(row["headword"]) for row in families.values()}
    band = np.array([bands.get(w, math.nan) if w in heads else math.nan for w, _ in entries])
    # Frequency counts twice: it alone is fine-grained, and it is itself a mean of five sources.
    measured = np.nanmean([scale, scale, level, on_scale(band, scale)], axis=0)
    blend = (measured + on_scale(np.array([ratings[e] for e in entries], float), scale)) / 2
    return dict(zip(entries, blend.tolist(), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("nltk_data", type=Path)
    arguments = parser.parse_args()
    nltk.data.path.insert(0, str(arguments.nltk_data))
    difficulty = difficulties(arguments.data, arguments.nltk_data)
    lines, words = [HEADER], set()
    for word, pos in sorted(difficulty, key=difficulty.__getitem__):
        # As in JACET8000, a band counts a spelling once, however many parts of speech it has.
        # An adverb in -ly is learnt with its adjective.
        if not (pos == "r" and {word[:-2], word[:-1] + "e", word[:-3] + "y", word[:-4]} & words):
            words.add(word)
        level = (FUNCTION_WORDS + len(words) - 1) // BAND + 1
        if level > MAX_LEVEL:
            break
        lines.append(f"{word}\t{pos}\t{level}\n")
    (CORPORA / "levels.tsv").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
