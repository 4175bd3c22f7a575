"""Entries in typed lines: titles, glosses, numbering and whatever stands between the words."""

import re

from vocabgen.lexicon.inflection import lemmas
from vocabgen.lexicon.word_files import sections
from vocabgen.wordlists.columns import is_english, is_pos_label, role_of
from vocabgen.wordlists.targets import BULLETS, PLACEHOLDER, parse_target, unmarked

GLOSS = re.compile(r"\s[-–—]+\s|(?<=\w)-\s|[–—=:→]|->")
_BETWEEN = re.compile(rf"[,;\t|{BULLETS}]|(?<!\S)\(?\d+[.)](?!\d)|\s/\s")
_SECTION = re.compile(
    r"(unit|lesson|week|chapter|module|list|part|section|day|test|quiz|page|level|set|class|grade"
    r"|year|term)(\s*\d|\s+([ivx]+|[a-f]|one|two|three|four|five|six|seven|eight|nine|ten)"
    r"\s*($|[:.(–—-]))"
    r"|(name|date|class|teacher|topic|title|source|total|exported|generated)\s*:\s*(_|\d|$)"
    r"|(nouns|verbs|adjectives|adverbs|phrasal verbs|phrases)$",
    re.IGNORECASE,
)
_ABOUT_WORDS = re.compile(r"\b(vocab(ulary)?|word ?lists?|words|glossary)\b", re.IGNORECASE)
_LABEL = re.compile(r"\((?:n|v|adj|adv|noun|verb|adjective|adverb)\.?\)|\s(?:n|v|adj|adv)\.")
_SMALL_WORDS = {"a", "an", "the", "and", "or", "at", "is", "be", "not", "one's", "oneself", "your"}
_LONGEST_PHRASE = 5


def is_title(line: str) -> bool:
    """Whether a line heads a list or a part of one: `Unit 3`, `Words to learn:`, `# Travel`."""
    if re.match(r"#+(?!\d)", line) or _SECTION.match(line):
        return True
    if is_english(line) or len(_BETWEEN.split(line)) > 2:
        return False
    head = GLOSS.split(unmarked(line))[0]
    return line.endswith(":") or (bool(_ABOUT_WORDS.search(head)) and not is_english(head))


def opens_list(line: str, below: list[str]) -> bool:
    """Whether a first line is a heading or a title, judged against the lines below it."""
    if not below:
        return False
    if re.fullmatch(r"(head)?words?|english|lemmas?|vocab(ulary)?", line.strip(": ").lower()):
        return True
    halves = GLOSS.split(line)
    if len(halves) == 2 and role_of(halves[0]) == "word" and role_of(halves[1]) == "other":
        return True
    if unmarked(line) == line and len(below) > 1 and all(unmarked(x) != x for x in below):
        return True
    stands_out = line[0].isupper() and all(not unmarked(x)[:1].isupper() for x in below)
    if is_english(line):
        return stands_out and role_of(line) == "word"
    glossed_alike = len(halves) > 1 and any(GLOSS.search(x) for x in below)
    if " " not in line or glossed_alike or len(_BETWEEN.split(line)) > 1:
        return False
    words = line.split()
    return stands_out and (len(below) > 1 or words[-1][0].isupper())


def entries(lines: list[str]) -> list[str]:
    """The entries of a typed list, in order and not yet cleaned."""
    lines = [line.strip(" \t,;") for line in lines]
    if _set_apart(lines):
        lines = lines[1:]
    lines = [line for line in lines if re.search(r"[^\W\d_]", line)]
    lines = [rest for line in lines if (rest := _after_title(line))]
    if lines and opens_list(lines[0], lines[1:50]):
        lines = lines[1:]
    pieces = [_pieces(line) for line in _english_first(_without_explanations(lines))]
    runs = [_run_of_words(line[0]) if len(line) == 1 else line for line in pieces]
    # Where most lines hold one entry, two words on a line are a phrase, known or not.
    one_a_line = 2 * sum(len(run) == 1 for run in runs) > len(runs)
    return [
        entry
        for line, run in zip(pieces, runs, strict=True)
        for entry in (line if one_a_line and len(run) < 3 else run)
    ]


def _set_apart(lines: list[str]) -> bool:
    """Whether a blank line parts a capitalised first line from a close-set list."""
    if len(lines) < 4 or lines[1] or not (lines[2] and lines[3]):
        return False
    title = lines[0]
    if len(_BETWEEN.split(title)) > 1 or GLOSS.search(title) or is_english(title):
        return False
    return " " in title and title[0].isupper()


def _without_explanations(lines: list[str]) -> list[str]:
    """Drop example sentences, and the definitions in `scarce (adj) hard to find`."""
    kept = [line for line in lines if not _is_sentence(line)]
    if 3 * len(kept) < len(lines):
        return lines
    labels = [list(_LABEL.finditer(line)) for line in kept]
    if len(kept) < 2 or 2 * sum(len(found) == 1 for found in labels) <= len(kept):
        return kept
    return [
        line[: found[0].end()]
        if len(found) == 1 and not _BETWEEN.match(line, found[0].end())
        else line
        for line, found in zip(kept, labels, strict=True)
    ]


def _is_sentence(line: str) -> bool:
    if GLOSS.search(line) or _LABEL.search(line):
        return False
    return bool(re.fullmatch(r"(e\.g\. )?[A-Z][\w']*( [\w']+){3,}.*[.?!]", line))


def _english_first(lines: list[str]) -> list[str]:
    """Turn round a list that is written `translation - word`."""
    pairs = [halves for line in lines[:100] if len(halves := GLOSS.split(line)) == 2]
    left, right = (sum(is_english(pair[side]) for pair in pairs) for side in (0, 1))
    if right >= 2 and 2 * right > len(pairs) > 2 * left:
        return [GLOSS.split(line)[-1] for line in lines]
    return lines


def _after_title(line: str) -> str:
    """Nothing for a title, the words of `Unit 3: scarce, vast`, and any other line whole."""
    label, colon, rest = line.partition(":")
    if colon and (is_title(label) or re.fullmatch("words|vocab(ulary)?", label.lower())):
        listed = len(_BETWEEN.split(rest)) > 1 or (rest.islower() and _is_run(rest))
        if listed or is_title(label):
            return rest.strip() if listed else ""
    return "" if is_title(line) else line


def _is_run(text: str) -> bool:
    return is_english(text) or len(_run_of_words(text)) > 1


def _pieces(line: str) -> list[str]:
    line = unmarked(line)
    if re.fullmatch(r"[^\s/]{3,}(/[^\s/]{3,}){2,}", line):
        return line.split("/")
    glossed = [piece for piece in _BETWEEN.split(line) if piece.strip()]
    dashed = GLOSS.split(line)
    if len(dashed) > 2 and all(is_english(part) and not is_pos_label(part) for part in dashed):
        return dashed
    if len(dashed) > 1:
        each = all(GLOSS.search(piece) for piece in glossed)
        glossed = (
            [GLOSS.split(piece)[0] for piece in glossed] if each else _BETWEEN.split(dashed[0])
        )
    found: list[str] = []
    for piece in filter(None, map(str.strip, glossed)):
        if found and re.fullmatch(r"\(?(n|v|adj|adv|noun|verb|adjective|adverb)\.?\)?", piece):
            found[-1] += f" ({piece.strip('()')})"
        else:
            found.append(piece)
    if len(found) > 1 and not is_english(found[-1]):
        # A list written as prose ends "x and y".
        found[-1:] = filter(None, re.split(r"(?:^| )and ", found[-1]))
    return found


def _run_of_words(piece: str) -> list[str]:
    """Split words that only spaces separate, keeping known phrases whole."""
    if " " not in piece or is_english(piece):
        return [piece]
    words = re.findall(r"[^\s(\[]*(?:\([^)]*\)|\[[^\]]*\])|\S+", piece)
    found: list[str] = []
    start = 0
    while start < len(words):
        ends = range(min(len(words), start + _LONGEST_PHRASE), start + 1, -1)
        end = next((end for end in ends if _is_phrase(words[start:end])), start + 1)
        found.append(" ".join(words[start:end]))
        start = end
    grammar = _SMALL_WORDS.union(sections("forms")["particles"])
    loose = sum(word.lower() in grammar or bool(PLACEHOLDER.fullmatch(word)) for word in found)
    # A stray "of" or "the" shows that the words belong together.
    return [piece] if 6 * loose >= len(found) else found


def _is_phrase(words: list[str]) -> bool:
    if words[0][0] in "([":
        return False
    text = parse_target(" ".join(words)).text
    if " " in text:
        return bool(lemmas(text)) or text in sections("forms")["function words"]
    # One word with its label or placeholder; "the" before it would belong to a longer phrase.
    return words[0].lower().startswith(text) and not words[0][0].isdigit()


def in_cell(cell: str) -> list[str]:
    """The entries in one cell of a table's column of words."""
    return [entry for line in cell.splitlines() for entry in _pieces(line)]
