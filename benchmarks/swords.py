"""Compare keys and distractors with the votes of SWORDS's judges. Nothing is fitted to them.

python benchmarks/swords.py DATA
"""

import json
import sys
from pathlib import Path

from review import share
from wordfreq import zipf_frequency

import vocabgen
from vocabgen.generation.checks import Draft
from vocabgen.lexicon.spelling import american

COMMONEST, ACCEPTED = 5, 0.3


def main(data: Path) -> None:
    rows = map(json.loads, (data / "lexsub/swords_dev.jsonl").read_text("utf-8").splitlines())
    words = [row for row in rows if zipf_frequency(row["lemma"], "en") < COMMONEST]
    for method in ("default", "paper"):
        made = right = unseen = second = 0
        for row in words:
            votes = {
                american(s["substitute"].lower()): s["true"]
                / (s["true"] + s["false"] + s["unsure"])
                for s in row["substitutes"]
            }
            reply = vocabgen.generate(
                text=row["context"], at=[row["offset"]], method=method, seed=0
            )
            for draft in map(Draft.of, reply.items):
                made += 1
                right += votes.get(draft.key, 0) >= ACCEPTED
                unseen += draft.key not in votes
                second += any(votes.get(word, 0) >= ACCEPTED for word in draft.distractors)
        print(f"{method}: an item for {share(made, len(words))}")
        print(f"  key accepted: {share(right, made)}; the judges never saw {unseen} keys")
        print(f"  a distractor accepted: {share(second, made)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
