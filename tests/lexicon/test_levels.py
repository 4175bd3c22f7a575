from vocabgen.lexicon.levels import default_levels, graded_levels


def test_levels_go_by_lemma_and_part_of_speech():
    level = default_levels().level
    assert level("chocolate", "n") <= 2 < level("obstacle", "n") < level("mitigate", "v")
    assert level("essential", "a") < level("essential", "n")
    assert level("flarnish", "v") == 8


def test_a_phrase_takes_the_mean_of_its_content_words():
    levels = graded_levels([("heavy", None, 2), ("obstacle", None, 5)])
    assert levels.level("heavy obstacle", "n") == 3.5
    assert levels.level("obstacle to", "n") == 5


def test_a_key_is_no_harder_than_its_target():
    no_harder = default_levels().no_harder
    assert no_harder("buy", "purchase", "v") and not no_harder("purchase", "buy", "v")
    assert no_harder("unwilling", "reluctant", "a") and not no_harder("resume", "restart", "v")
    assert no_harder("cooperation", "teamwork", "n")
    assert not no_harder("collaboration", "teamwork", "n")
    assert not no_harder("elegant", "well-dressed", "a")


def test_only_a_full_list_makes_the_words_outside_it_hard():
    short = [("colour", "n", 4)]
    assert (graded_levels(short).level("color", "n"), graded_levels(short).level("dog", "n")) == (
        4,
        1,
    )
    full = short + [(f"word{number}", "n", 1) for number in range(3000)]
    assert graded_levels(full).level("dog", "n") == 8
