"""Make a text read the same however it was saved or typed."""

import re
import unicodedata
from functools import lru_cache

from vocabgen.passages.counting import in_dictionary
from vocabgen.passages.edits import EditedText
from vocabgen.passages.sentences import OPENERS
from vocabgen.passages.wrapping import BREAK, Layout

_PLAIN = {
    **dict.fromkeys("‘’‚‛ʼ′´`", "'"),
    **dict.fromkeys("“”„‟″", '"'),
    **dict.fromkeys("‐‑", "-"),
    **dict.fromkeys("\r\v\f\u2028", "\n"),
    "\r\n": "\n",
    "\u2029": "\n\n",
    "\t": " ",
    "…": "...",
    # Kept until the lines are joined, since it marks a word split at a line's end.
    "\xad": "\xad",
}

# A terminal's colours and cursor moves, and its links and titles (ECMA-48's CSI and OSC).
TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*(?:\a|\x1b\\)|\(B)")
_UNUSUAL = re.compile(r"\r\n|[^\n -_a-~]")
_SPACES = re.compile(r"  +")
_EDGES = re.compile(r"\A[ \n]+|(?<![ \n])[ \n]++\Z")
_SOFT_HYPHEN = re.compile(r"\xad(?! ?\n)|(?<![^\W\d])\xad")
_ACCENTED = re.compile(r"[^\W\d][\u0300-\u036f]{1,8}")
_BEFORE_LIGATURE = re.compile(r" (?=(f?f[il]) ([a-z]+))")
_AFTER_LIGATURE = re.compile(r"f[il] (?=([a-z]+))")
_NOTE = (
    r" ?\[(?:\d{1,3}(?: ?[,–-] ?\d{1,3}){0,9}|(?:note|nb) \d+|[a-z]+ needed|edit|who\?|when\?)\]"
)
# At the start of a line, such a mark labels a reference and stays.
_FOOTNOTES = re.compile(rf"(?<=[^\n])(?:{_NOTE})+")
_GLUED = re.compile(r"""[.!?](?<=[\w)%"'].)["')]?(?=([A-Z][a-z]+|[AI](?=[ '])))""")
_ADDRESS = re.compile(r"://|www\.|@|\.(?:com|org|net|edu|gov)\b")


def clean(raw: str) -> EditedText:
    """Plain characters, single spaces and one paragraph to a line."""
    edited = EditedText(raw)
    edited.substitute(TERMINAL_CODE, lambda _: "")
    edited.substitute(_UNUSUAL, lambda match: _plain(match[0]))
    if not edited.text.isascii():
        edited.substitute(_SOFT_HYPHEN, lambda _: "")
        edited.substitute(_ACCENTED, lambda match: unicodedata.normalize("NFC", match[0]))
    edited.substitute(_SPACES, lambda _: " ")
    edited.substitute(BREAK, Layout(edited.text).mend)
    edited.substitute(_BEFORE_LIGATURE, _joined_to_left)
    edited.substitute(_AFTER_LIGATURE, _joined_to_right)
    if "[" in edited.text:
        edited.substitute(_FOOTNOTES, _without_footnote)
    edited.substitute(_GLUED, _unglued)
    if edited.text != edited.text.strip():
        edited.substitute(_EDGES, lambda _: "")
    return edited


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    if character in _PLAIN:
        return _PLAIN[character]
    if "\x80" <= character <= "\x9f":
        # Windows-1252 punctuation that was once read as Latin-1.
        meant = character.encode("latin-1").decode("cp1252", "ignore")
        return _PLAIN.get(meant, meant)
    if "ﬀ" <= character <= "ﬆ" or "！" <= character <= "～":
        return unicodedata.normalize("NFKC", character).replace("`", "'")
    category = unicodedata.category(character)
    if category == "Zs":
        return " "
    invisible = category in ("Cc", "Cf", "Cs", "Co") or character in "\ufffc\ufffe\uffff"
    return "" if invisible else character


def _joined_to_left(match: re.Match[str]) -> str:
    """Text copied from a PDF can have spaces round a ligature: `the fi rst of fi cer`."""
    left = _letters_before(match)
    return "" if left and in_dictionary(left + match[1] + match[2]) else " "


def _joined_to_right(match: re.Match[str]) -> str:
    piece = _letters_before(match) + match[0].rstrip()
    broken = in_dictionary(piece + match[1]) and (len(piece) <= 3 or not in_dictionary(piece))
    return match[0].rstrip() if broken else match[0]


def _letters_before(match: re.Match[str]) -> str:
    return re.split(r"\W", match.string[max(0, match.start() - 30) : match.start()])[-1]


def _without_footnote(match: re.Match[str]) -> str:
    before, after = match.string[match.start() - 1], match.string[match.end() : match.end() + 1]
    return " " if after.isalnum() and before not in " ([-–—/" else ""


def _unglued(match: re.Match[str]) -> str:
    """Put back the space in `Monday.The`, but not in an address or in `ASP.Net`."""
    text, marks = match.string, match[0]
    before = text[max(0, match.start() - 400) : match.start()].rpartition("\n")[2]
    left = before.rpartition(" ")[2]
    right = text[match.end() : match.end() + 60].split(maxsplit=1)[0]
    if _ADDRESS.search(left + marks + right):
        return marks
    if (left[-1].isupper() or len(match[1]) == 1) and (match[1] not in OPENERS or len(left) < 3):
        return marks
    if marks[-1] == '"' and before.count('"') % 2 == 0:
        return f'{marks[0]} "'
    return marks + " "
