import pytest

from vocabgen.generation.checks import Draft, faults

SOUND = Draft("rapid", "a", "quick", ("warm", "legal", "orderly"), "We saw ", " growth.")


def test_a_sound_draft_passes():
    assert faults(SOUND) == []


@pytest.mark.parametrize(
    ("code", "change"),
    [
        ("second-answer", {"distractors": ("warm", "legal", "swift")}),
        ("twin-options", {"distractors": ("warm", "huge", "enormous")}),
        ("repeated-option", {"distractors": ("gray", "grey", "legal")}),
        ("unsuitable", {"distractors": ("warm", "legal", "dumb")}),
        ("cued", {"after": " growth, and quicker profits."}),
        ("cued", {"lemma": "nationwide", "key": "countrywide"}),
        ("cued", {"key": "very fast"}),
        ("cued", {"before": "We saw a ", "distractors": ("old", "urgent", "orderly")}),
    ],
)
def test_each_fault_is_found(code, change):
    assert code in faults(SOUND._replace(**change))
