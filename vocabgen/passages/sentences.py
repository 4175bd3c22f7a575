"""Split cleaned text into sentences, by rule.

Each decision looks only at the words beside a stop, so a passage cut from a text splits just as it
did inside that text.
"""

import re
from collections.abc import Iterator


def vocabulary(words: str) -> frozenset[str]:
    """The set of the words in a string."""
    return frozenset(words.split())


# With a capital, these begin a sentence far more often than they continue a name.
OPENERS = vocabulary("""
    A About According After Afterwards Again All Also Although Among An And Another Any Are As At
    Because Before Both But By Can Could Despite Did Do Does During Each Even Eventually Every
    Everyone Few Finally For From Furthermore Had Has Have He Her Here His How However I If In
    Indeed Instead Is It Its Just Last Later Let Like Many Meanwhile More Moreover Most Much My
    Neither Never Nevertheless No Nobody None Nor Not Nothing Now Of Often On Once One Only Or Other
    Others Our Over People Perhaps Please Several She Since So Some Sometimes Soon Still Such That
    The Their Then There Therefore These They This Those Though Three Thus To Today Two Under Unlike
    Until Was We Were What When Where Whether Which While Who Why With Within Without Would Yes Yet
    You Your
""")

_NEVER_LAST = vocabulary("""
    Mr Mrs Ms Mx Messrs Mme Mlle Dr Drs Prof Rev Fr Hon Gov Sen Rep Pres Gen Col Maj Capt Lt Lieut
    Sgt Cpl Pvt Adm Cmdr Brig Supt Insp Det Assoc Asst Mt Ft Ste MR MRS DR e.g i.e E.g I.e cf Cf viz
    vs v approx esp incl
""")
_SELDOM_LAST = vocabulary("""
    St Jr Sr Esq Inc Ltd Co Corp Bros Dept Univ Ave Blvd Rd Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct
    Nov Dec Mon Tue Tues Thu Thurs Fri Calif Fla Mass Conn Mich Penn Va Ph.D al ca ed eds ft oz lb
    lbs sq
""")
_BEFORE_NUMBER = vocabulary("no nos fig figs vol vols p pp ch chap sec art eq op est ref tel etc")
_AFTER_TIME = vocabulary("""
    Monday Tuesday Wednesday Thursday Friday Saturday Sunday Eastern Central Pacific
""")

SPEECH_VERBS = (
    "said|says|asked|asks|cried|replied|replies|answered|shouted|exclaimed|whispered|called|added"
    "|adds|demanded|inquired|yelled|wondered|thought|explained|explains|told|tells|wrote|writes"
    "|continued|continues|laughed|muttered|screamed|repeated|recalls|recalled|notes|noted|warns"
)

_STOP = re.compile(r"""[.!?](?<![.!?]{2})[.!?]*+["')\]]*+(?= ["'(\[]*+([\w$£€]+)(\.?))""")
_LAST_WORD = re.compile(r"(?<![\w'.])[\w'.]*+$")
_DOTTED = re.compile(r"(?:[^\W\d]{1,2}\.)+[^\W\d]|[^\W\d]")
_CAMEL_CASE = re.compile(r"[a-z]{1,2}[A-Z]")
_SPEECH_TAG = re.compile(
    rf" (?:[A-Z][\w'.-]* ){{1,3}}(?:{SPEECH_VERBS})\b(?![,:]? [\"']| that\b| (?:he|she|it|the)\b)"
)
_LIST_NUMBER = re.compile(r"\d{1,3}(?:\.\d+)*|[ivx]{1,4}|[IVX]{2,4}")
_END = re.compile(r"""[.!?]["')\] ]*$|[-–—]["']$""")
_LOOK_BACK = 24


def has_end(sentence: str) -> bool:
    """Whether it closes as a sentence does: with a stop, or as speech broken off."""
    return _END.search(sentence[-8:]) is not None


def opens_sentence(word: str) -> bool:
    """Whether a word is spelled as the first of a sentence may be (`iPhone` is)."""
    return not word[:1].islower() or _CAMEL_CASE.match(word) is not None


def split(paragraph: str) -> Iterator[tuple[int, int]]:
    """The start and end of each sentence of one cleaned paragraph."""
    start = 0
    for stop in _STOP.finditer(paragraph):
        if _ends_sentence(stop, start):
            yield start, stop.end()
            start = stop.end() + 1
    if start < len(paragraph):
        yield start, len(paragraph)


def _ends_sentence(stop: re.Match[str], start: int) -> bool:
    marks, following = stop[0], stop[1]
    if not opens_sentence(following):
        return False
    if marks[0] != ".":
        # "Why?" Tom asked.
        return marks[-1] not in "\"'" or not _SPEECH_TAG.match(stop.string, stop.end())
    is_opener = following in OPENERS and not (len(following) == 1 and stop[2])
    before = stop.string[max(start, stop.start() - _LOOK_BACK) : stop.start()]
    if marks.startswith("..") or before.endswith(". "):
        return marks[-1] != "." or len(marks) == 4 or (is_opener and following != "I")
    if marks[-1] in "\"'":
        return True
    if _LIST_NUMBER.fullmatch(before):
        return False
    last = _LAST_WORD.search(before)
    return _full_stop(last[0].lstrip("'") if last else "", following, is_opener)


def _full_stop(word: str, following: str, is_opener: bool) -> bool:
    if word in _NEVER_LAST:
        return False
    if following[0].isdigit() and word.lower() in _BEFORE_NUMBER:
        return False
    if word.lower() in ("a.m", "p.m"):
        return is_opener or (following.istitle() and following not in _AFTER_TIME)
    if word in _SELDOM_LAST or _DOTTED.fullmatch(word):
        return is_opener
    return True
