"""One entry of a word list, as teachers and dictionaries write it."""

import re
import unicodedata
from typing import NamedTuple

from vocabgen.items import Pos
from vocabgen.lexicon.inflection import lemmas
from vocabgen.passages.cleaning import TERMINAL_CODE

_LABELS: dict[Pos, str] = {
    "n": "n|noun|nouns|nc|nu|c|u|np|n phr|noun phrase|pl n|n pl|plural noun|名|名詞",
    "v": "v|vb|verb|verbs|vt|vi|pv|phrv|phr v|phr vb|v phr|phrasal verb|verb phrase|動|動詞",
    "a": "a|s|j|adj|adjective|adjectives|形|形容詞",
    "r": "r|adv|adverb|adverbs|副|副詞",
}
POS_LABELS = {label: pos for pos, labels in _LABELS.items() for label in labels.split("|")}
CLOSED_CLASS = re.compile(
    r"prep(osition)?|pron(oun)?|conj(unction)?|det(erminer)?|interj(ection)?|num(ber|eral)?"
    r"|art(icle)?|aux(iliary)?|modal( auxiliary| verb)?|infinitive-to|(be|do|have)-verb"
    r"|前置詞|代名詞|接続詞|冠詞|助動詞|間投詞"
)
BULLETS = "•◦▪▫■□●○‣⁃·∙➢➤►▶→✓✔☐\uf0b7\uf0a7"
PLACEHOLDER = re.compile(r"(?:s\.?th|smth|sthg|s\.?b|smb|s\.o)\.?(?:'s)?")

_TYPOGRAPHY = str.maketrans(
    {**dict.fromkeys("‘’ʼ´`", "'"), **dict.fromkeys("“”„«»", '"'), **dict.fromkeys("‐‑", "-")}
    | dict.fromkeys("\0\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
    | {"œ": "oe", "æ": "ae", "、": ","}
)
_MARKER = re.compile(
    rf"^(?:[\s{BULLETS}*+>–—-]+|\[[ x]?\]|#?\(?\d+(?:\.\d+)*(?:[.):]|\s)|\(?[a-z]\)|[a-z]\.\s)+"
)
_WORDNET_NAME = re.compile(r"(.+?)\.([nvasr])(?:\.(\d{1,3}))?")
_BRACKETS = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]|(?<!\S)/[^/]+/(?!\S)")
_SHORT_LABEL = r"(?:phr\.? ?v|n|v|vb|vt|vi|adj|adv|noun|verb|adjective|adverb)\.?"
_TRAILING_LABEL = re.compile(rf"[\s,]+({_SHORT_LABEL}(?:\s*[/,&]\s*{_SHORT_LABEL})*|a\.)$")
_LEADING_LABEL = re.compile(r"(n|v|vt|vi|adj|adv)\.\s*")
_SPELT_PLACEHOLDERS = {"something", "somebody", "someone", "someone's", "somebody's"}


class TargetSpec(NamedTuple):
    """A word or phrase in lower case, with its part of speech and WordNet sense if given."""

    text: str
    pos: Pos | None = None
    sense: str | None = None

    def __str__(self) -> str:
        """The plainest entry that means the same."""
        return self.sense or (f"{self.text}.{self.pos}" if self.pos else self.text)


def plain(text: str) -> str:
    """Text without ligatures, curly quotes, full-width forms or invisible marks."""
    return unicodedata.normalize("NFKC", TERMINAL_CODE.sub("", text).translate(_TYPOGRAPHY))


def unmarked(entry: str) -> str:
    """An entry without its bullet or number."""
    return _MARKER.sub("", entry).strip()


def pos_of_label(label: str) -> Pos | None:
    """The part of speech that a label such as `adj.` names; None if it names none, or two."""
    parts = re.split(r"[/,;&]", label.lower())
    named = {POS_LABELS.get(" ".join(re.findall(r"\w+", part))) for part in parts} - {None}
    return named.pop() if len(named) == 1 else None


def parse_target(entry: str) -> TargetSpec:
    """Read `Scarce`, `bank.n.01`, `look sth up`, `rely on (v)` or `3. an obstacle`.

    Nothing is refused here: a misspelt word comes back as it is, to be reported with a suggestion.
    """
    whole = " ".join(plain(entry).lower().split())
    text = _trimmed(unmarked(whole))
    if match := _WORDNET_NAME.fullmatch(text.rstrip(".")):
        word, letter, number = match.groups()
        sense = f"{word.replace(' ', '_')}.{letter}.{int(number):02}" if number else None
        return TargetSpec(word.replace("_", " "), POS_LABELS[letter], sense)
    text, pos = _without_labels(text.replace("_", " "))
    text = _without_placeholders(_trimmed(text).rstrip(". "))
    text, implied = _without_marker_word(text, pos)
    return TargetSpec(text or whole, pos or implied)


def _trimmed(text: str) -> str:
    return " ".join(text.replace('"', "").split()).strip("'*,;:!?~ ")


def _without_labels(text: str) -> tuple[str, Pos | None]:
    named = [pos_of_label(match[1] or match[2] or "") for match in _BRACKETS.finditer(text)]
    if text.startswith("(to)"):
        named.append("v")
    text = _BRACKETS.sub(" ", text).strip()
    # "Proper noun" and "phrasal verb" end in a label, but are entries as they stand.
    if (match := _TRAILING_LABEL.search(text)) and not lemmas(text):
        named.append(pos_of_label(match[1]))
        text = text[: match.start()]
    elif match := _LEADING_LABEL.match(text):
        named.append(pos_of_label(match[1]))
        text = text[match.end() :]
    found = set(named) - {None}
    return text, found.pop() if len(found) == 1 else None


def _without_placeholders(text: str) -> str:
    if " " not in text:
        return text
    text = re.sub(r"\s*\+.*|\s+(?:doing|to do) (?:sth|something)$|\.{2,}|~", " ", text)
    words = re.sub(r"\s*/\s*", "/", text).split()
    kept = [
        word
        for word in words
        if not all(
            PLACEHOLDER.fullmatch(part) or part in _SPELT_PLACEHOLDERS for part in word.split("/")
        )
    ]
    return " ".join(kept or words)


def _without_marker_word(text: str, pos: Pos | None) -> tuple[str, Pos | None]:
    """Drop the `to` of `to abandon` and the `an` of `an obstacle`, but not the `a` of `a lot`."""
    first, _, rest = text.partition(" ")
    if not rest or first not in ("to", "a", "an", "the"):
        return text, None
    implied: Pos = "v" if first == "to" else "n"
    if pos != implied and lemmas(text):
        return text, None
    head, _, tail = rest.partition(" ")
    if first == "to" and tail and not lemmas(head, "v"):
        return text, None
    return rest, implied
