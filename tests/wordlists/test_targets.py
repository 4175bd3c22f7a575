import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vocabgen.wordlists import TargetSpec, parse_target

ENTRIES = {
    "Scarce": ("scarce",),
    " “scarce”, ": ("scarce",),
    "3. scarce": ("scarce",),
    "• scarce.": ("scarce",),
    "ＳＣＡＲＣＥ": ("scarce",),
    "ﬂourish": ("flourish",),
    "scarse": ("scarse",),
    "bank.n": ("bank", "n"),
    "bank.n.1": ("bank", "n", "bank.n.01"),
    "huge.s.01": ("huge", "a", "huge.s.01"),
    "look_up.v.01": ("look up", "v", "look_up.v.01"),
    "look_up": ("look up",),
    "look sth up": ("look up",),
    "look (something) up": ("look up",),
    "put up with sb/sth": ("put up with",),
    "insist on doing sth": ("insist on",),
    "avoid + -ing": ("avoid",),
    "make up one’s mind": ("make up one's mind",),
    "to abandon": ("abandon", "v"),
    "(to) abandon": ("abandon", "v"),
    "an obstacle": ("obstacle", "n"),
    "a lot": ("a lot",),
    "to some extent": ("to some extent",),
    "rely on (v)": ("rely on", "v"),
    "give up (phr. v.)": ("give up", "v"),
    "scarce (adj.)": ("scarce", "a"),
    "scarce adj": ("scarce", "a"),
    "scarce /skeəs/ adj.": ("scarce", "a"),
    "benefit (n, v)": ("benefit",),
    "advice [U]": ("advice", "n"),
    "proper noun": ("proper noun",),
    "well-being": ("well-being",),
    "something": ("something",),
    "123": ("123",),
}


@pytest.mark.parametrize("entry", ENTRIES)
def test_entry(entry):
    target = parse_target(entry)
    assert target == TargetSpec(*ENTRIES[entry])
    assert parse_target(str(target)) == target


@settings(derandomize=True, deadline=None)
@given(st.text(max_size=40))
def test_no_entry_is_refused_or_lost(entry):
    assert parse_target(entry).text or not any(map(str.isalnum, entry))
