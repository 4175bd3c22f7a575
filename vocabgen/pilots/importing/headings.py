"""What a column holds, if not an item, going by its heading."""

import re
from functools import lru_cache

from vocabgen.pilots.roster_columns import HEADINGS as _ROSTER

_WHO = r"(student|pupil|learner|participant|person|subject|respondent|examinee|candidate|user|case)"
# A heading takes the first role that it fits.
_ROLES = {
    "given": _ROSTER["given"],
    "family": _ROSTER["family"],
    "name": rf"(what is )?(your )?({_ROSTER['name']})",
    "email": r"(your )?(e ?mail( address)?|user ?name)",
    "id": rf"(your )?({_ROSTER['id']}|{_ROSTER['code']}|{_WHO} ?(id|no|number|code)|[psu]id)",
    "student": rf"{_WHO}s?",
    "counter": rf"{_ROSTER['counter']}|index|obs|unnamed 0",
    "form": r"(test |key )?(form|version|booklet)( ?(id|name|no))?",
    "class": r"(your )?(class|group|section|cohort|klasse|gruppe|classe|grupo)( ?(id|name|no))?"
    r"|クラス|組",
    "outside": _ROSTER["exam"],
    "total": r"((raw|sum|total|test|final) ?)?(score|total|sum|marks?|points|grade|result)"
    r"|(n|number|percent|%) ?correct|percent(age)?|pct|%|mean|average|rank|theta|ability"
    r"|summe|gesamt|punkte|合計|得点",
    "other": r"age|gender|sex|school|teacher|year|country|(first|native) language|notes?"
    r"|comments?|remarks?|date|time ?(stamp|taken)?|duration|seconds|minutes|started|finished"
    r"|submitted|status|attempt|weight",
}
SUMMARY = re.compile(
    r"((class|group|overall|item|grand) )?(totals?|sum|average|mean|median|facility|difficulty"
    r"|sd|p[ -]?value|(%|percent|n|number) correct|points possible|summe|mittelwert|合計|平均)"
    r"( score)?:?",
    re.I,
)
KEY = re.compile(r"(answer |scoring )?key:?|(correct|right)( answers?)?:?|answers:?|正解", re.I)


def words(heading: str) -> str:
    """A heading in lower case, without punctuation or what it has in brackets."""
    return " ".join(re.sub(r"\([^()]*\)|[_.:*?-]", " ", heading.lower()).split())


@lru_cache(maxsize=4096)
def role(heading: str) -> str | None:
    """A key of `_ROLES`; None for an item. A whole question, or `TOEIC 12`, has none."""
    said = words(heading)
    if len(said.split()) > 5 or re.search(r"(?<!\d)0*[1-9]\d{0,2}$", said):
        return None
    return next((name for name, pattern in _ROLES.items() if re.fullmatch(pattern, said)), None)


def position(heading: str) -> int | None:
    """The number in a heading such as `Q7`, `item_07` or `7`."""
    found = re.fullmatch(r"(?:[^\W\d]{1,10}[ .#_-]{0,2}|#)?0*(\d{1,4})(?:\.0?)?", heading)
    return int(found[1]) if found else None
