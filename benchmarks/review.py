"""Draw items for a blind review, and score the review. docs/quality.md describes the method.

    python benchmarks/review.py draw DATA OUT --seed N [--articles 100] [--library 100] ...
    python benchmarks/review.py score OUT

`draw` writes OUT/items.jsonl, and for each 50 items a sheet with the keys hidden (N.blind.txt) and
its keys (N.keys.txt). The reviewer writes N.answers.txt before opening the keys, a line an item:

    17 B | BD | AC      its answer | every option that it could defend | the others that tempt

and then N.faults.txt, a line for each item that is not usable:

    17 second-answer cued: why
"""

import argparse
import json
import random
import re
from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from scipy.stats import binomtest

import vocabgen
from vocabgen.items import EIGHT_PROFILES, Item

Row = dict[str, Any]
SHEET = 50
LETTERS = "ABCD"
ITEMS_AN_ARTICLE = 3
SPENT = Path(__file__).with_name("reviewed_articles.txt")


def profiles(own_text: bool) -> Iterator[str]:
    """A third default, and the rest spread evenly. An article's RPD is what it is."""
    eight = cycle(f"X{p.sim}{p.dwd}" if own_text else str(p) for p in EIGHT_PROFILES)
    while True:
        yield from ("XXX", next(eight), next(eight))


def articles(data: Path) -> dict[str, str]:
    """Real articles that no review has used: advanced OneStop news, and GUM's texts."""
    found = {}
    for name in ("onestop", "gum_open_texts"):
        for line in (data / "passages" / f"{name}.jsonl").read_text("utf-8").splitlines():
            row = json.loads(line)
            if row.get("level", "adv") == "adv":
                found[row.get("article") or row["id"]] = row["text"]
    spent = set(SPENT.read_text("utf-8").splitlines()) if SPENT.exists() else set()
    return {name: text for name, text in found.items() if name not in spent}


def from_articles(data: Path, count: int, rng: random.Random, paper: bool) -> Iterator[Row]:
    texts, wanted = list(articles(data).items()), profiles(own_text=True)
    rng.shuffle(texts)
    for name, text in texts:
        with SPENT.open("a", encoding="utf-8") as spent:
            print(name, file=spent)
        seen = set()
        for profile in islice(wanted, min(ITEMS_AN_ARTICLE, count)):
            fields = {"text": text, "profile": profile, "seed": rng.randrange(10**9)}
            # Any of the ten that a teacher would get, not just the best.
            made = vocabgen.generate(**fields).items
            if fresh := [item for item in made if item.lemma not in seen]:
                item = rng.choice(fresh)
                seen.add(item.lemma)
                count -= 1
                kind = "article, GUM" if name.startswith("GUM") else "article, OneStop"
                yield row(kind, profile, item) | {"asked": 10, "made": len(made)}
                yield from baseline("article", fields | {"at": [item.at]}) if paper else ()
        if not count:
            return


def from_library(count: int, rng: random.Random, paper: bool, **limits: Any) -> Iterator[Row]:
    seen = set()
    for profile in profiles(own_text=False):
        if len(seen) == count:
            return
        fields = {"profile": profile, "seed": rng.randrange(10**9), **limits}
        for item in vocabgen.generate(count=1, **fields).items:
            if item.lemma not in seen:
                seen.add(item.lemma)
                part = "starter" if item.passage.model_written else "library text"
                yield row(part, profile, item)
                word = {"words": [f"{item.lemma}.{item.pos}"]}
                yield from baseline("library", fields | word) if paper else ()


def baseline(part: str, fields: Row) -> Iterator[Row]:
    for item in vocabgen.generate(method="paper", **fields).items:
        yield row(f"paper, {part}", fields["profile"], item)


def row(part: str, profile: str, item: Item) -> Row:
    return {"part": part, "profile": profile, "item": item.model_dump()}


def write_sheets(rows: list[Row], out: Path) -> None:
    out.mkdir(parents=True)
    (out / "items.jsonl").write_text("".join(json.dumps(each) + "\n" for each in rows), "utf-8")
    for first in range(0, len(rows), SHEET):
        blind, keys = [], []
        for number, each in enumerate(rows[first : first + SHEET], first + 1):
            item = Item(**each["item"])
            text, start, end = item.passage.text, item.passage.start, item.passage.end
            options = "   ".join(map(". ".join, zip(LETTERS, item.options, strict=True)))
            passage = f"{text[:start]}[[{item.target}]]{text[end:]}"
            blind.append(f"#{number}\n{passage}\n{item.stem}\n{options}\n\n")
            keys.append(f"#{number} {item.target}: {LETTERS[item.answer]}. {item.key}\n")
        for name, lines in (("blind", blind), ("keys", keys)):
            (out / f"{first // SHEET + 1}.{name}.txt").write_text("".join(lines), "utf-8")


def reviewed(out: Path) -> list[Row]:
    """The drawn items, with each one's faults and count of tempting distractors."""
    rows = [json.loads(line) for line in (out / "items.jsonl").read_text("utf-8").splitlines()]
    for path in out.glob("*.answers.txt"):
        for line in filter(str.strip, path.read_text("utf-8").splitlines()):
            answer, defended, tempting = line.split("|")
            each = rows[int(answer.split()[0].lstrip("#")) - 1]
            wrong = set(LETTERS) - {LETTERS[each["item"]["answer"]]}
            # A distractor chosen or defended blind is a second answer, whatever came after.
            each["faults"] = {"second-answer"} if wrong & set(answer + defended) else set()
            each["tempting"] = len(wrong & set(tempting + defended))
    for path in out.glob("*.faults.txt"):
        for number, codes, why in re.findall(r"(?m)^#?(\d+) ([^:]+):(.*)", path.read_text("utf-8")):
            rows[int(number) - 1]["faults"] |= set(codes.replace(",", " ").split())
            rows[int(number) - 1]["why"] = why.strip()
    return rows


def share(hits: int, total: int) -> str:
    if not total:
        return "none"
    low, high = binomtest(hits, total).proportion_ci(method="wilson")
    return f"{hits}/{total} = {hits / total:.1%} ({low:.0%} to {high:.0%})"


def score(out: Path) -> None:
    rows = reviewed(out)
    ours = [each for each in rows if not each["part"].startswith("paper")]
    groups = {
        part: [r for r in rows if r["part"] == part] for part in sorted({r["part"] for r in rows})
    }
    groups["all articles"] = [each for each in ours if each["part"].startswith("article")]
    groups["all but paper"] = ours
    groups["high SIM"] = [each for each in ours if each["profile"][1] == "H"]
    for name, group in groups.items():
        faults = Counter(code for each in group for code in each["faults"])
        print(
            f"{name}: usable {share(sum(not r['faults'] for r in group), len(group))}", dict(faults)
        )
    meant = [each for each in ours if each["profile"] == "XXX" or each["profile"][1] == "H"]
    print("two or more tempt:", share(sum(each["tempting"] >= 2 for each in meant), len(meant)))
    asked = [each for each in ours if "asked" in each]
    print("items of those asked:", share(*(sum(r[n] for r in asked) for n in ("made", "asked"))))
    for each in ours:
        if each["faults"]:
            item = Item(**each["item"])
            print(
                f"- {each['part']} {each['profile']} {item.target}: {item.key} {item.distractors} "
                f"{item.confidence} {sorted(each['faults'])}: {each.get('why', '')}"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("score").add_argument("out", type=Path)
    draw = commands.add_parser("draw")
    draw.add_argument("data", type=Path)
    draw.add_argument("out", type=Path)
    draw.add_argument("--seed", type=int, required=True)
    draw.add_argument("--articles", type=int, default=100, help="items from real articles")
    draw.add_argument("--library", type=int, default=100, help="items from the whole library")
    draw.add_argument("--news", type=int, default=0, help="more items from its real texts alone")
    draw.add_argument("--paper", action="store_true", help="add the paper's item for each target")
    given = parser.parse_args()
    if given.command == "score":
        return score(given.out)
    rng = random.Random(given.seed)
    rows = [*from_articles(given.data, given.articles, rng, given.paper)] if given.articles else []
    rows += from_library(given.library, rng, given.paper)
    rows += from_library(given.news, rng, False, collections=["abc"])
    rng.shuffle(rows)
    return write_sheets(rows, given.out)


if __name__ == "__main__":
    main()
