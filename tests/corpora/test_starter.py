from pairs import faults

from vocabgen.passages import starter


def test_every_pair_keeps_its_grades_and_marks_its_targets():
    pairs = starter.pairs()
    assert len(pairs) >= 400
    assert [(pair.title, fault) for pair in pairs for fault in faults(pair)] == []
    assert len({pair.title for pair in pairs}) == len(pairs)


def test_a_passage_at_the_wrong_grade_is_found():
    pair = starter.pairs()[0]
    found = list(faults(pair._replace(low=pair.high)))
    assert any(fault.startswith("low: grade") for fault in found)
