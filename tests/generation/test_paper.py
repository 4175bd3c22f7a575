import vocabgen
from vocabgen.generation.checks import Draft
from vocabgen.lexicon import wordnet
from vocabgen.lexicon.kinship import synset_words


def test_the_key_is_a_synonym_of_the_first_sense(article):
    items = vocabgen.generate(text=article, method="paper", seed=0).items
    assert len(items) == 10
    for item in items:
        assert item.sense == wordnet.senses(item.lemma, item.pos)[0].synset
        assert Draft.of(item).key in synset_words(item.sense)
        assert (item.method, item.confidence) == ("paper", None)


def test_a_given_sense_is_used_unchecked(ask):
    (item,) = ask("abandon.v.03", "They abandoned the plan.", method="paper").items
    assert item.key == "vacated"


def test_the_factors_are_ranks_among_a_words_candidates(ask, article):
    def measures(profile):
        (item,) = ask("purchase", article, method="paper", profile=profile).items
        assert item.profile[1:] == profile[1:]
        return item.measures

    low_easy, low_hard, high_easy, high_hard = map(measures, ("XLL", "XLH", "XHL", "XHH"))
    assert max(low_easy.similarity, low_hard.similarity) < high_easy.similarity
    assert max(low_easy.similarity, low_hard.similarity) < high_hard.similarity
    assert low_easy.distractor_level < low_hard.distractor_level
    assert high_easy.distractor_level < high_hard.distractor_level
