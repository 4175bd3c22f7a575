import pytest
from wordfreq import zipf_frequency

from vocabgen.lexicon.frequency import zipf


@pytest.mark.parametrize("text", ["the", "Scarce", "gave up", "well-known", "flarnish", "z" * 99])
def test_frequencies_agree_with_wordfreq(text):
    assert zipf(text) == pytest.approx(zipf_frequency(text, "en"), abs=0.011)
