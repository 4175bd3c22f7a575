"""Tell prose from page furniture: headings, captions, bylines, lists, references and links."""

import re

from vocabgen.passages.sentences import has_end

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
_NAME = r"[A-Z][\w'.-]*"

# How a paragraph of furniture begins.
_LABELLED = re.compile(
    rf"""
    [•◦▪●■‣·*#>|^↑©+=] | [-–][ ] | \[\d+\] | \(?(?:\d{{1,2}}(?:\.\d+)*|[a-z]|[ivx]+)[.)][ ]
    | (?i:fig(?:ure|\.)?|table|plate|chart|map|chapter|section|part|step|exhibit)
      [ ](?:\d+[a-z]?|[IVXLC]+)(?:[.:]|[ ][-–—A-Z])
    | \(?(?i:photo(?:graph)?s?|image|picture|illustration|video|caption|credits?|sources?|related
      |tags?|keywords|notes?|references?|see[ ]also|author|editor's[ ]note|updated?|published
      |posted|contact|e-?mail|tel|phone|above|below|left|right|watch|listen|read|more|doi|isbn)
      (?:[ ]\w+)?[ ]?:
    | (?:Photo(?:graph)?|Image|Illustration|Written|Edited|Reporting|Additional[ ]reporting)
      [ ](?:by|courtesy)\b
    | By(?:[ ]{_NAME}){{2,4}}(?:[ ]and(?:[ ]{_NAME}){{2,3}})?(?:$|[ ][|–-]|,[ ][^,]{{,40}}$(?<!\.))
    | (?:Published|Posted|Updated|Last[ ]updated|Retrieved|Accessed)[ ](?:on[ ]|at[ ])?
      (?:\d|{_MONTH}|\w+day)
    | (?:\w+day,?[ ])?(?:\d\d?[ ]{_MONTH}|{_MONTH}[ ]\d\d?),?[ ]\d{{4}}\.?$
    | {_NAME},(?:[ ][A-Z]\.){{1,3}}(?:,|[ ]\(|[ ]&|[ ]and[ ]|[ ]et[ ]al|[ ]\d{{4}})
    | (?:File[ ])?(?:[Pp]hoto(?:graph)?|[Ii]mage|Map|Portrait|Diagram|View)[ ](?:of|showing)[ ]
    | Copyright[ ](?:©|\(c\)|\d)
    """,
    re.VERBOSE,
)
# How a sentence of furniture begins.
_APPEAL = re.compile(
    r"""
    \(?(?i:read[ ](?:more|also|the[ ]full)|continue[ ]reading|click[ ](?:here|on)|subscribe\b
    |sign[ ]up\b|follow[ ]us|share[ ](?:this|on)\b|all[ ]rights[ ]reserved|advertisement\W*$
    |for[ ](?:more|further)[ ](?:information|details)|(?:we|this[ ](?:web)?site)[ ]uses?[ ]cookies
    |this[ ](?:article|story)[ ](?:was|first|originally)[ ]|see[ ]also\b)
    """,
    re.VERBOSE,
)
_MARKS = ("://", "www.", "@", "|", "©", "doi:", "ISBN", " pp. ", "{", "</", "\ufffd")
_CREDIT = re.compile(r"(?:Photo(?:graph)?|Image|Credit)s?: |Getty Images|\((?:AP|Reuters|AFP)\b")
_LOWER_CASE_WORD = re.compile(r" [a-z]{2}")
_CONTENT_WORD = re.compile(
    r" (?!(?:a|an|and|as|at|by|for|from|in|of|on|or|the|to|with)\b)[a-z]",
)
_DATELINE = re.compile(
    rf"[A-Z]{{3,}}[A-Z .]{{,20}}(?:, [\w. ]{{2,20}}){{,2}}(?: \([\w ]{{2,20}}\))? ?(?:[–—]|--?) ?"
    rf"(?=[A-Z\"][a-z ]|\"[A-Z])|{_NAME}(?: {_NAME})? \([\w ]{{2,20}}\) (?:[–—]|--?) "
)
# A short question on a line of its own, with no verb to make it a sentence.
_CROSSHEAD = re.compile(
    r"(?!.*(?i:\b(?:is|are|was|were|do|does|did|can|could|will|would|should|ha[sd]|have)\b))"
    r"[\w-]+(?: [\w'-]+){,4}\?"
)
_LONGEST_CAPTION = 300


def is_furniture(paragraph: str) -> bool:
    """Whether none of a paragraph is running text."""
    if _LABELLED.match(paragraph):
        return True
    if len(paragraph) > _LONGEST_CAPTION:
        return False
    if _CREDIT.search(paragraph, 1) and not _DATELINE.match(paragraph):
        return True
    if paragraph[-1] == "?" and _CROSSHEAD.fullmatch(paragraph):
        return True
    # A heading in capitals or title case can end with a stop. So can a cry in a dialogue.
    return paragraph[0] not in "\"'" and not _CONTENT_WORD.search(paragraph)


def dateline_length(paragraph: str) -> int:
    """How many characters a leading `LONDON (Reuters) - ` takes up."""
    match = _DATELINE.match(paragraph)
    return match.end() if match else 0


def is_prose(sentence: str, words: int) -> bool:
    """Whether a sentence, in a paragraph of running text, could be shown in a passage."""
    if not words or not has_end(sentence) or _APPEAL.match(sentence):
        return False
    if len(sentence) > 25 * words or any(map(sentence.__contains__, _MARKS)):
        return False
    # Rows of figures and strings of names have almost no lower-case words.
    return words < 8 or _LOWER_CASE_WORD.search(sentence) is not None
