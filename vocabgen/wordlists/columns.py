"""What each column of a table holds, by its heading or else by its cells."""

import re
from typing import Literal, NamedTuple

from vocabgen.lexicon.inflection import lemmas
from vocabgen.lexicon.paradigms import listed
from vocabgen.wordlists.tables import Row, Table, width
from vocabgen.wordlists.targets import CLOSED_CLASS, POS_LABELS, parse_target

Role = Literal["word", "pos", "level", "rank", "other"]

_HEADINGS: dict[Role, str] = {
    "pos": r"pos|p o s|parts? of speech|word ?(class|type)|class|type|category|.*品詞|wortart",
    "level": r"(\w+ )*(level|band|cefr( j)?|cef|grade|lvl?|niveau|nivel)|.*レベル",
    "rank": r"(\w+ )*rank(ing)?|.*順位",
    "word": r"((english|new|target|key|head|vocabulary|vocab|the|my) ?)?"
    r"(words?|lemmas?|terms?|vocab(ulary)?|expressions?|phrases?|entry|items?|targets?)"
    r"( (or )?(phrases?|expressions?|list|english|en))?|wordlist|english|eng?|front|englisch"
    r"|anglais|ingl[eé]s|wort|mot|palabra|英?単語|英語|見出し語|.*レマ|单词|단어",
    "other": r"no|nr|num|number|id|index|unit|lesson|week|chapter|page|topic|theme|date|back"
    r"|(\w+ )?(translation|meaning|definition|example|synonym|antonym|sentence|note|comment)s?"
    r"|pronunciation|ipa|forms|sublist|freq(uency)?|count|l1|japanese|chinese|korean|spanish"
    r"|french|german|italian|portuguese|russian|turkish|arabic|意味|和訳|日本語|番号",
}
_SAMPLE = 200
_TOP_ROWS = 12


class Column(NamedTuple):
    place: int
    heading: str
    role: Role | None
    sample: list[str]

    @property
    def title(self) -> str:
        """The column as a message names it."""
        return f'{self.place + 1} ("{(self.heading or self.sample[0])[:30]}")'

    @property
    def holds_pos(self) -> bool:
        return sum(map(is_pos_label, self.sample)) >= 0.7 * len(self.sample)

    @property
    def english(self) -> float:
        """The share of cells that are English words or phrases, unlike labels that repeat."""
        if self.holds_pos:
            return 0.0
        known = {cell for cell in self.sample if is_english(cell)}
        share = sum(cell in known for cell in self.sample) / len(self.sample)
        return min(share, 1.0 if len(known) > len(self.sample) / 2 else 0.4)


def is_english(cell: str) -> bool:
    """Whether a cell is one known word or phrase."""
    if len(cell) > 80 or not re.search("[a-z]{2}", cell, re.IGNORECASE):
        return False
    text = parse_target(cell).text.split("/")[0]
    return bool(lemmas(text)) or text in listed("function words") or text in listed("particles")


def is_pos_label(cell: str) -> bool:
    label = re.split(r"[/,;&]", cell.lower())[0].strip(" .()[]")
    return label.replace(".", "") in POS_LABELS or bool(CLOSED_CLASS.fullmatch(label))


def role_of(heading: str) -> Role | None:
    """What a heading says of its column."""
    words = " ".join(re.findall(r"[^\W_]+", re.sub(r"\(.*?\)", "", heading[:80].lower())))
    return next((role for role, names in _HEADINGS.items() if re.fullmatch(names, words)), None)


def _is_header(row: Row, below: Table) -> bool:
    """Headings are words too ("term", "level"), so a row of data can look like a header."""
    roles = [role_of(cell) for cell in row.cells if cell]
    if any(re.fullmatch(r"[\d.,]+|[ABC][12]", cell) for cell in row.cells):
        return False
    if len(roles) < 2:
        return False
    named = [role for role in roles if role]
    if not below:
        return len(named) == len(roles) > 3 and "pos" in named
    if len(set(named)) >= 2 and 2 * len(named) >= len(roles):
        return True
    plainly = r"(english |head ?)?words?|english|lemma|translation|definition|pos|cefr|level|rank"
    return any(re.fullmatch(plainly, cell.lower()) for cell in row.cells) and not all(
        is_english(cell) and cell.islower() for cell in row.cells if cell
    )


def describe(table: Table) -> tuple[list[Column], Table]:
    """A table's columns, and its rows without the header and the titles above it."""
    header, body = Row(0, []), table
    for place, row in enumerate(table[:_TOP_ROWS]):
        if _is_header(row, table[place + 1 : place + 2]):
            header = row
            # A list made of several units may repeat its header.
            body = [later for later in table[place + 1 :] if later.cells != row.cells]
            break
    full = [row for row in body if row.filled > 1]
    rows = full if 2 * len(full) > len(body) else body
    rows = rows[:: len(rows) // _SAMPLE + 1]
    columns = [
        Column(place, header.cell(place), role_of(header.cell(place)), sample)
        for place in range(width(body))
        if (sample := [row.cell(place) for row in rows if row.cell(place)])
    ]
    return columns, body


def word_columns(columns: list[Column]) -> list[Column]:
    """The columns that could be the English words: more than one if nothing tells them apart."""
    shares = {column.place: column.english for column in columns if column.role in ("word", None)}
    named = [column for column in columns if column.role == "word"]
    if (
        any(shares[column.place] >= 0.3 for column in named)
        or max(shares.values(), default=0) < 0.5
    ):
        rivals = named or [column for column in columns if shares.get(column.place)]
    else:
        rivals = [column for column in columns if column.place in shares]
    # Beside "Word", a column headed "English" or "Expression" is a gloss or an example.
    plainest = [
        c for c in rivals if c.heading.lower() in ("word", "words") and shares[c.place] > 0.5
    ]
    rivals = plainest or rivals
    best = max((shares[column.place] for column in rivals), default=0.0)
    return [column for column in rivals if shares[column.place] >= best - 0.2]


def pos_column(columns: list[Column]) -> Column | None:
    return next((c for c in columns if c.role in ("pos", None) and c.holds_pos), None)
