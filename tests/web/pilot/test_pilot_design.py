from collections import Counter
from itertools import combinations

import pytest

from vocabgen.errors import ConflictError, InputError
from vocabgen.items import Reply
from vocabgen.pilots import seating, targets
from vocabgen.pilots.brief import Brief
from vocabgen.pilots.targets import Shown
from vocabgen.services import bank, quizzes
from vocabgen.services.bank import Selection
from vocabgen.services.generating import levels_named
from vocabgen.services.jobs import batch, control
from vocabgen.services.pilots import designing, reviewing, running
from vocabgen.services.pilots.reporting import DEMO
from vocabgen.store.sittings import Rules


def forms_of(pilot):
    return [quizzes.get(id).items for id in pilot.quizzes.values()]


def codes(pilot):
    return [problem.code for problem in reviewing.review(pilot.id).problems]


@pytest.fixture
def eights():
    """Each of the demonstration's targets, with its eight items."""
    found = {}
    for form in designing.rehearsal_forms(DEMO).forms.values():
        for item in form:
            found.setdefault(item.lemma, []).append(item)
    return list(found.values())


def reply_of(eights):
    return Reply(items=[item for eight in eights for item in eight], skipped=[], seed=0)


def test_the_default_draws_level_four_words_in_the_seeds_order():
    levels = levels_named(None)
    first, again, other = (targets.candidates(Brief(seed=seed), levels) for seed in (1, 1, 2))
    assert first == again != other
    assert len(first) > 4 * Brief().targets
    assert {levels.level(*word.rsplit(".", 1)) for word in first} == {4}


def test_the_papers_design_is_balanced_and_repeats_with_its_seed(design):
    pilot, twin = design(anchors=1), design(anchors=1)
    first, second = forms_of(pilot)
    (anchor,) = {item.id for item in first} & {item.id for item in second}
    for form in (first, second):
        assert targets.complete([item for item in form if item.id != anchor])
    parts = Counter(item.pos for item in first)
    parts.subtract(item.pos for item in second)
    assert max(map(abs, parts.values())) <= 1
    assert len({item.lemma for item in (*first, *second)}) == 17
    assert [item.options for item in forms_of(twin)[0]] == [item.options for item in first]
    assert pilot.seats.keys().isdisjoint(twin.seats)
    assert (codes(pilot), control.listing()) == ([], [])


def test_counterbalancing_holds_the_key_level_across_profiles(design):
    pilot = design(kind="counterbalanced", forms=8)
    assert {len({item.lemma for item in form}) for form in forms_of(pilot)} == {16}
    rows = reviewing.review(pilot.id).makeup.values()
    assert (
        len({(row.items, round(row.key_level, 9), row.passages_model_written) for row in rows}) == 1
    )


def test_a_target_whose_key_or_origin_changes_with_the_profile_is_not_used(eights):
    first, *rest = eights[0]
    for change in (
        {"answer": (first.answer + 1) % 4},
        {"sense": "other.n.01"},
        {"passage": first.passage.model_copy(update={"model_written": False})},
        {"passage": first.passage.model_copy(update={"text": first.passage.text + " More."})},
    ):
        spoilt = [first.model_copy(update=change), *rest]
        assert seating.usable(reply_of([spoilt, eights[1], eights[2][:7]])) == [eights[1]]


@pytest.mark.parametrize("seed", range(6))
def test_targets_that_give_each_other_away_go_in_different_forms(eights, seed):
    def mentioning(eight, word):
        passages = (
            i.passage.model_copy(update={"text": f"{i.passage.text} {word}"}) for i in eight
        )
        return [i.model_copy(update={"passage": p}) for i, p in zip(eight, passages, strict=True)]

    for n in range(0, 8, 2):
        eights[n] = mentioning(eights[n], eights[n + 1][0].lemma)
    forms = seating.seat(Brief(targets=16, forms=2, seed=seed), [reply_of(eights)]).forms
    place = {item.lemma: name for name, form in forms.items() for item in form}
    assert all(place[eights[n][0].lemma] != place[eights[n + 1][0].lemma] for n in range(0, 8, 2))
    assert all(map(targets.complete, forms.values()))
    with pytest.raises(InputError, match="15 of those go together"):
        seating.seat(Brief(targets=16, forms=1, seed=seed), [reply_of(eights)])


def test_a_design_that_cannot_be_made_says_why_and_saves_nothing(design):
    pilot = design(words=[f"flarn{letter}" for letter in "abcdefghijklmnop"])
    assert (pilot.state, bank.counts().total) == ("failed", 0)
    assert "Of 16 words tried, 0 make all eight" in pilot.error
    assert "no collection `nowhere`" in design(collections=["nowhere"]).error
    with pytest.raises(ConflictError, match="needs 16 targets"):
        running.open_sitting(pilot.id, [], Rules())


def test_progress_is_read_from_the_job_and_ends_if_that_is_deleted():
    pilot = designing.start(DEMO)
    batch.make_next()
    now = designing.progress(pilot.id)
    assert (now.pilot.state, now.tried, now.found > 0) == ("making", 8, True)
    control.remove(pilot.job)
    assert "was stopped" in designing.progress(pilot.id).pilot.error


def test_edits_that_break_the_design_are_reported(design):
    pilot = design(kind="counterbalanced", forms=8)
    one, two, three, *_ = forms_of(pilot)[0]
    bank.update(one.id, 1, one.model_copy(update={"profile": "XLL"}))
    assert codes(pilot) == ["profile"]
    bank.update(two.id, 1, two.model_copy(update={"options": [three.key] * 4}))
    assert codes(pilot) == ["profile", "uneven", "clash"]
    bank.delete(Selection(ids=[two.id]))
    quizzes.delete(pilot.quizzes["H"])
    assert codes(pilot) == ["no-form", "missing", "profile"]


def test_a_rejected_target_stops_a_sitting_until_it_is_replaced_in_every_form(design):
    pilot = design(kind="counterbalanced", forms=8)
    before = forms_of(pilot)
    old = before[0][3]
    bank.mark(Selection(ids=[old.id]), "rejected")
    with pytest.raises(ConflictError, match="rejected"):
        running.open_sitting(pilot.id, [], Rules())
    with pytest.raises(InputError, match="new to the pilot"):
        reviewing.replace(pilot.id, old.lemma, by=before[0][4].lemma)
    word = reviewing.replace(pilot.id, old.lemma)
    for was, now in zip(before, forms_of(pilot), strict=True):
        ((gone, come),) = [pair for pair in zip(was, now, strict=True) if pair[0] != pair[1]]
        assert (gone.lemma, come.lemma, come.profile) == (old.lemma, word, gone.profile)
        assert not any(a.clash(b) for a, b in combinations([Shown.by([i]) for i in now], 2))
    assert codes(pilot) == []
    assert len(running.open_sitting(pilot.id, [], Rules()).forms) == 8
