"""Compare the sentence splitter with spaCy's parser, and the scores with textstat's and CLEAR's.

    python benchmarks/readability.py FOLDER [--every N]

FOLDER holds JSON Lines files with a `text` in each line. Lines of the CLEAR corpus also carry its
own scores. textstat needs NLTK's cmudict, on NLTK's path or under NLTK_DATA.
"""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from statistics import correlation, fmean

import spacy
import textstat
from spacy.language import Language

from vocabgen.items import Bounds
from vocabgen.passages.document import Document
from vocabgen.passages.readability import fk_grade, score
from vocabgen.passages.windows import MOST_WORDS

SCORES = {
    "fk_grade": (textstat.flesch_kincaid_grade, "flesch_kincaid_grade"),
    "flesch_ease": (textstat.flesch_reading_ease, "flesch_reading_ease"),
    "dale_chall": (textstat.dale_chall_readability_score, "dale_chall"),
}


def passages(document: Document) -> list[Document]:
    """Runs of whole paragraphs of about a passage's length, cut without the splitter's help."""
    runs = [""]
    for paragraph in document.text.split("\n"):
        if len(runs[-1].split()) + len(paragraph.split()) > MOST_WORDS:
            runs.append("")
        runs[-1] += f"{paragraph}\n"
    return [Document.from_clean(run.strip()) for run in runs if len(run.split()) >= 60]


def compare_splitters(parser: Language, documents: Sequence[Document]) -> None:
    counts, letters = [], []
    for passage in (passage for document in documents for passage in passages(document)):
        ours = sum(sentence.words > 0 for sentence in passage.sentences)
        theirs = sum(
            any(map(str.isalnum, sentence.text))
            for paragraph in parser.pipe(passage.text.split("\n"))
            for sentence in paragraph.sents
        )
        syllables = sum(sentence.syllables for sentence in passage.sentences)
        grades = (round(fk_grade(n, passage.words, syllables), 2) for n in (ours, theirs))
        counts.append(ours == theirs)
        letters.append(len({Bounds().letter("rpd", grade) for grade in grades}) == 1)
    print(
        f"  spaCy, {len(counts)} passages: same sentence count {fmean(counts):.1%}, "
        f"same RPD letter {fmean(letters):.1%}"
    )


def compare_scores(name: str, ours: Sequence[float], theirs: Sequence[float]) -> None:
    gaps = [mine - other for mine, other in zip(ours, theirs, strict=True)]
    print(
        f"  {name}: r {correlation(ours, theirs):.3f}, mean difference {fmean(gaps):+.2f}, "
        f"mean absolute difference {fmean(map(abs, gaps)):.2f}"
    )


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("folder", type=Path)
    arguments.add_argument("--every", type=int, default=1, help="take every Nth text")
    arguments.add_argument("--parser", default="en_core_web_sm", help="a spaCy pipeline or folder")
    options = arguments.parse_args()
    parser = spacy.load(options.parser, enable=["tok2vec", "parser"])
    for file in sorted(options.folder.glob("*.jsonl")):
        rows = [json.loads(line) for line in file.read_bytes().splitlines()[:: options.every]]
        documents = [Document.from_text(row["text"]) for row in rows]
        print(f"{file.name}, {len(rows)} texts")
        compare_splitters(parser, documents)
        for name, (formula, column) in SCORES.items():
            ours = [getattr(score(document.sentences), name) for document in documents]
            compare_scores(f"{name}, textstat", ours, [formula(d.text) for d in documents])
            if column in rows[0]:
                compare_scores(f"{name}, CLEAR", ours, [row[column] for row in rows])


if __name__ == "__main__":
    main()
