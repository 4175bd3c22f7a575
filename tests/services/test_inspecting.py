import vocabgen
from vocabgen.services.inspecting import inspect

TEXT = "The team faced many obstacles in Lima. A giraffe watched them through the harsh winter."


def test_a_text_is_measured_and_its_words_are_graded():
    found = inspect(TEXT)
    assert (found.words, found.sentences, found.rpd) == (15, 2, "L")
    levels = {lemma: each.level for each in found.levels for lemma in each.lemmas}
    assert levels["team"] == 1 < levels["obstacle"] and "lima" not in levels


def test_what_is_testable_can_be_asked_for():
    testable = {word.word: word.at for word in inspect(TEXT).testable}
    assert {"obstacles", "harsh"} <= testable.keys() and "giraffe" not in testable
    reply = vocabgen.generate(text=TEXT, at=list(testable.values()))
    assert [item.target for item in reply.items] == list(testable)
