import pytest

from vocabgen.generation.occurrences import Place, identify
from vocabgen.passages.document import Document


def occurrence(marked, lemma, pos):
    before, word, after = marked.split("*")
    document = Document.from_text(before + word + after)
    return identify(Place(document, len(before), len(before + word)), [(lemma, pos)])


@pytest.mark.parametrize(
    ("sentence", "form"),
    [
        ("They *abandoned* the plan.", "gave up"),
        ("They have *abandoned* the plan.", "given up"),
        ("The plan was soon *abandoned*.", "given up"),
        ("She *abandons* every plan.", "gives up"),
        ("They left after *abandoning* the plan.", "giving up"),
    ],
)
def test_an_option_takes_the_targets_inflection(sentence, form):
    assert occurrence(sentence, "abandon", "v").form("give up") == form


@pytest.mark.parametrize(
    ("sentence", "lemma", "pos", "frames"),
    [
        ("Trust is *fundamental* to trade.", "fundamental", "a", {"pred", "to", "inf"}),
        ("Trust is *fundamental* to our trade.", "fundamental", "a", {"pred", "to"}),
        ("It was a *fundamental* error.", "fundamental", "a", {"attr"}),
        ("He *asserted* that it was true.", "assert", "v", {"that"}),
        ("The storm *compelled* us to wait outside.", "compel", "v", {"obj", "inf"}),
        ("The car was *abandoned*.", "abandon", "v", {"obj", "passive"}),
        ("We met many *obstacles*.", "obstacle", "n", {"plural"}),
    ],
)
def test_frames(sentence, lemma, pos, frames):
    assert occurrence(sentence, lemma, pos).frames == frames


@pytest.mark.parametrize(
    ("sentence", "lemma", "pos", "fits", "misfits"),
    [
        ("They *abandoned* it.", "abandon", "v", "drop", "give up"),
        ("They *circle* in groups.", "circle", "v", "go around", "turn from"),
        ("It was an *obstacle*.", "obstacle", "n", "problem", "information"),
        ("Growth was more *rapid* then.", "rapid", "a", "sudden", "fast"),
        ("It is very *rapid*.", "rapid", "a", "fast", "very fast"),
    ],
)
def test_grammar_rules_options_out(sentence, lemma, pos, fits, misfits):
    found = occurrence(sentence, lemma, pos)
    assert found.admits(fits) and not found.admits(misfits)
