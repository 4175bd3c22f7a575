"""Model-labelled senses and keys in real sentences: the models' training data, and keys' trials.

    python training/labels.py sheet DATA NLTK_DATA > SHEET   sentences for words that have too few
    python training/labels.py keep SHEET ANSWERS             add answers to sentence_labels.tsv

An answer is `17 2 -drop +leave`: the row, its sense (0 for none of them), that sense's keys that
do not fit, and other senses' keys that do. `17 x` says that the word cannot be tested there.
The sentences are the ABC's, CoInCo's and FrameNet's, so the labels name them by hash.
"""

import hashlib
import json
import random
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import NamedTuple

from fitting import occurrence_in

from vocabgen import assets
from vocabgen.generation import compounds
from vocabgen.generation.interpreting import promise
from vocabgen.generation.occurrences import Occurrence, Word
from vocabgen.generation.refusal import Refusal
from vocabgen.lexicon import inflection, thesaurus
from vocabgen.lexicon.entries import Entry, Meaning
from vocabgen.lexicon.levels import default_levels
from vocabgen.passages.document import Document
from vocabgen.passages.search import pattern

LABELS = Path(__file__).with_name("sentence_labels.tsv")
PER_LEMMA, LONGEST = 5, 200


class Label(NamedTuple):
    """A word in a sentence, its sense as `sense_id` gives it, and whether each key fits."""

    occurrence: Occurrence
    entry: Entry
    sense: str
    fits: dict[str, bool]


def sense_id(meaning: Meaning) -> str:
    """What is likeliest to outlast an edit of the entry."""
    return str(meaning.numbers[0]) if meaning.numbers else "new"


def sentences(data: Path) -> tuple[dict[str, str], dict[str, str]]:
    """The news's sentences and CoInCo's, by hash."""
    found = []
    for path, field in (
        (assets.path("abc") / "articles.jsonl", "text"),
        (data / "lexsub/coinco_open.jsonl", "context"),
    ):
        texts = {json.loads(line)[field] for line in path.read_text("utf-8").splitlines()}
        documents = map(Document.from_text, sorted(texts))
        prose = (d.text[s.start : s.end] for d in documents for s in d.sentences if s.prose)
        found.append(_by_hash(prose))
    return found[0], found[1]


def free(sentence: str, start: int, end: int, word: Word) -> Occurrence | None:
    """The word at a place, if the engine would go on to its sense."""
    try:
        occurrence = occurrence_in(sentence, start, end, word)
        compounds.require_free(occurrence)
    except Refusal:
        return None
    return occurrence


def load(data: Path) -> Iterator[Label]:
    """The labels in the news and CoInCo that the engine, as it is now, would reach."""
    news, mixed = sentences(data)
    texts = news | mixed
    for name, start, end, lemma, pos, sense, right, wrong in sorted(rows()):
        entry = thesaurus.entry(lemma, pos)
        found = entry and name in texts and free(texts[name], int(start), int(end), (lemma, pos))
        if found:
            yield Label(found, entry, sense, _fits(right, wrong))


def rows() -> list[list[str]]:
    return [line.split("\t") for line in LABELS.read_text("utf-8").splitlines()[1:]]


def trials() -> dict[tuple[str, str, str], list[int]]:
    """How often each key of each word fitted and did not, where the word had the key's sense.

    A use in no listed sense, or in an unlisted phrase, counts against the first sense's keys.
    """
    counts: defaultdict[tuple[str, str, str], list[int]] = defaultdict(lambda: [0, 0])
    for _, _, _, lemma, pos, sense, right, wrong in rows():
        for key, fitted in tried(thesaurus.entry(lemma, pos), sense, _fits(right, wrong)).items():
            counts[lemma, pos, key][not fitted] += 1
    return counts


def tried(entry: Entry | None, sense: str, fits: dict[str, bool]) -> dict[str, bool]:
    """The keys that one label is a trial of."""
    meanings = entry.meanings if entry else ()
    its_own = [meaning for meaning in meanings if sense_id(meaning) == sense] or meanings[:1]
    return {k.lemma: fits[k.lemma] for m in its_own[:1] for k in m.keys if k.lemma in fits}


def _fits(right: str, wrong: str) -> dict[str, bool]:
    return dict.fromkeys(wrong.split(","), False) | dict.fromkeys(right.split(","), True)


def framenet(nltk_data: Path) -> dict[str, str]:
    """FrameNet's example sentences, which hold many words that the news lacks."""
    files = (nltk_data / "corpora/framenet_v17/lu").glob("*.xml")
    found = {t for path in files for t in re.findall("<text>(.*?)</text>", path.read_text("utf-8"))}
    plain = (text.strip() for text in sorted(found) if re.fullmatch(r"[A-Z][\w ,'-]+ \. ?", text))
    return _by_hash(re.sub(r" (?=[,.]|'\w|n't)", "", text) for text in plain)


def _by_hash(texts: Iterable[str]) -> dict[str, str]:
    return {hashlib.sha256(text.encode()).hexdigest()[:10]: text for text in texts}


def sheet(data: Path, nltk_data: Path) -> Iterator[dict[str, object]]:
    """Up to PER_LEMMA sentences for each word with a fair key, half at most from the news."""
    news, mixed = sentences(data)
    sources = [_by_form(news), _by_form(mixed | framenet(nltk_data))]
    done = Counter((row[3], row[4]) for row in rows())
    seen = {(row[0], row[3]) for row in rows()}
    for word in sorted(each for each in thesaurus.keyed() if promise(each, default_levels())):
        forms = inflection.forms(*word)
        found = ([each for f in sorted(forms) for each in s.get(f.split()[0], ())] for s in sources)
        first, second = (random.Random(0).sample(each, min(len(each), 400)) for each in found)
        mingled = filter(None, chain.from_iterable(zip_longest(first, second)))
        fresh = (each for each in mingled if (each[0], word[0]) not in seen)
        yield from islice(_sheet_rows(word, forms, fresh), max(0, PER_LEMMA - done[word]))


def _by_form(texts: dict[str, str]) -> dict[str, list[tuple[str, str]]]:
    index = defaultdict(list)
    for name, text in texts.items():
        for form in set(re.findall(r"[a-z-]+", text.lower())) if 50 < len(text) < LONGEST else ():
            index[form].append((name, text))
    return index


def _sheet_rows(
    word: Word, forms: Iterable[str], texts: Iterable[tuple[str, str]]
) -> Iterator[dict[str, object]]:
    meanings = thesaurus.entry(*word).meanings
    senses = [[sense_id(m), m.definition, [key.lemma for key in m.keys]] for m in meanings]
    matches = ((name, pattern(forms).search(text)) for name, text in texts)
    for name, match in islice((each for each in matches if each[1]), 4 * PER_LEMMA):
        text, (start, end) = match.string, match.span()
        if free(text, start, end, word):
            shown = f"{text[:start]}[[{match[0]}]]{text[end:]}"
            yield {"place": [name, start, end, *word], "text": shown, "senses": senses}


def keep(asked: list[dict], answers: str) -> Iterator[str]:
    for number, verdict, *marks in map(str.split, filter(str.strip, answers.splitlines())):
        row = asked[int(number) - 1]
        senses = [["other", "", []], *row["senses"]]
        sense, _, keys = ["none", "", []] if verdict == "x" else senses[int(verdict)]
        marked = {sign: {m[1:].replace("_", " ") for m in marks if m[0] == sign} for sign in "+-"}
        shown = {key for _, _, its_keys in senses for key in its_keys}
        right = ({*keys} | marked["+"]) - marked["-"]
        listed = (",".join(sorted(part)) for part in (shown & right, shown - right))
        yield "\t".join([*map(str, row["place"]), sense, *listed])


def main(command: str, first: str, second: str) -> None:
    if command == "sheet":
        for row in sheet(Path(first), Path(second)):
            print(json.dumps(row))
        return
    asked = list(map(json.loads, Path(first).read_text("utf-8").splitlines()))
    with LABELS.open("a", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in keep(asked, Path(second).read_text("utf-8")))


if __name__ == "__main__":
    main(*sys.argv[1:])
