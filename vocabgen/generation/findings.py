"""What is wrong with an item, in a teacher's words: the generator's checks, and those for edits."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from pydantic import Field

from vocabgen.generation import checks
from vocabgen.generation.appeal import appeal
from vocabgen.generation.checks import Draft, Flaw
from vocabgen.generation.keys import SURE_KEY
from vocabgen.generation.rereading import Rereading
from vocabgen.generation.targets import words_of
from vocabgen.items import POS_NAMES, Item, Model, Pos, Profile, Question
from vocabgen.lexicon import inflection, thesaurus
from vocabgen.lexicon.frequency import zipf

# The dictionary has no grammar words, and no misspelling is this common.
_COMMON = 4.5
# Looser than the generator's bars, which can afford to drop a word on slight doubt.
_DEFENSIBLE, _UNGRAMMATICAL = 0.2, 0.5
_FACTORS = {
    "rpd": "The passage's difficulty",
    "sim": "The distractors' nearness to the key",
    "dwd": "The distractors' word level",
}


class Finding(Model):
    """One thing to look at. None stops a teacher from keeping the item."""

    code: str
    severity: Literal["fault", "doubt"] = Field(description="A doubt is a model's estimate.")
    message: str
    options: list[int] = Field([], description="The places of the options concerned, from 0.")


class Case(NamedTuple):
    """An item, its words as lemmas, and its reading."""

    item: Item
    draft: Draft
    reading: Rereading

    @property
    def options(self) -> list[tuple[str, str]]:
        """Each option's lemma and form."""
        return list(zip(self.draft.options(self.item.answer), self.item.options, strict=True))


def of_any(item: Question) -> list[Finding]:
    """The checks that need no knowledge of words."""
    found = []
    if not (item.stem.strip() or item.picture):
        found.append(Finding(code="empty", severity="fault", message="The question is empty."))
    first: dict[object, int] = {}
    for place, option in enumerate(item.options):
        picture = item.option_pictures[place] if item.option_pictures else None
        shown = picture.model_dump_json(exclude={"alt"}) if picture else " ".join(option.split())
        if not shown:
            message = f"Option {chr(ord('A') + place)} is empty."
            found.append(Finding(code="empty", severity="fault", message=message, options=[place]))
        elif first.setdefault(shown, place) != place:
            message, places = (
                f'"{option}" is given twice. Change one of them.',
                [first[shown], place],
            )
            found.append(
                Finding(code="repeated-option", severity="fault", message=message, options=places)
            )
    return found


def of_case(case: Case, profile: Profile) -> list[Finding]:
    """Faults first, then doubts. `profile` is the one that was asked for."""
    flaws = [(code, check(case.draft)) for code, check in checks.CHECKS.items()]
    flaws += [(code, check(case)) for code, check in _FAULTS.items()]
    found = [each for each in of_any(case.item) if each.code == "empty"]
    found += [_finding(code, "fault", flaw, case) for code, each in flaws for flaw in each]
    # That a repeated word is also a second answer goes without saying.
    repeated = [each.options for each in found if each.code == "repeated-option"]
    found = [f for f in found if f.code != "second-answer" or f.options not in repeated]
    found += _profile_left(case.item, profile)
    faulty = {place for finding in found for place in finding.options}
    doubts = (
        _finding(c, "doubt", flaw, case) for c, check in _DOUBTS.items() for flaw in check(case)
    )
    return found + [doubt for doubt in doubts if faulty.isdisjoint(doubt.options)]


def _finding(code: str, severity: Literal["fault", "doubt"], flaw: Flaw, case: Case) -> Finding:
    forms = dict(case.options)
    named = [f'"{word}"' for word in (*(forms[word] for word in flaw.words), flaw.advice)]
    places = [n for n, (lemma, _) in enumerate(case.options) if lemma in flaw.words]
    return Finding(
        code=code, severity=severity, message=flaw.message.format(*named), options=places
    )


def _profile_left(item: Item, profile: Profile) -> list[Finding]:
    wanted = {"L": "low", "H": "high"}
    return [
        Finding(
            code="profile-left",
            severity="fault",
            message=f"{_FACTORS[factor]} ({factor.upper()}) is not {wanted[asked]}, as was asked.",
        )
        for factor, asked, measured in zip(Profile._fields, profile, item.profile, strict=False)
        if asked not in ("X", measured)
    ]


def _known(form: str) -> bool:
    words = form.lower().replace("-", " ").split()
    return bool(words_of(form.lower())) or all(words_of(w) or zipf(w) > _COMMON for w in words)


def _unknown_word(case: Case) -> Iterator[Flaw]:
    for lemma, form in case.options:
        if not _known(form) and not _listed(lemma, case.item.pos):
            yield Flaw("{0} is not in the dictionary. Check its spelling.", (lemma,))


def _listed(lemma: str, pos: Pos) -> bool:
    return lemma in thesaurus.synonym_groups(pos) or lemma in thesaurus.distractor_pool(pos)


def _wrong_pos(case: Case) -> Iterator[Flaw]:
    pos, name = case.item.pos, POS_NAMES[case.item.pos]
    for lemma, _ in case.options:
        parts = {part for _, part in words_of(lemma)}
        participle = pos == "a" and "v" in parts and lemma.endswith(("ed", "ing"))
        if parts and not (pos in parts or " " in lemma or participle or _listed(lemma, pos)):
            message = f"{{0}} is not {inflection.article(name)} {name}, as the tested word is."
            yield Flaw(message, (lemma,))


def _wrong_form(case: Case) -> Iterator[Flaw]:
    use, pos = case.reading.use, case.item.pos
    for lemma, form in case.options:
        readings = checks.lemmas_of(form, pos)
        agrees = any(inflection.tags(form, word, pos) & use.occurrence.tags for word in readings)
        if not readings or agrees or (_listed(lemma, pos) and use.form(lemma) == form):
            continue
        if use.occurrence.form(readings[0]):
            message = "{0} is not in the same form as the tested word. Write {1}."
            yield Flaw(message, (lemma,), use.form(readings[0]))
        else:
            yield Flaw("{0} cannot take the form of the tested word. Use another.", (lemma,))


def _stem_mismatch(case: Case) -> Iterator[Flaw]:
    item = case.item
    if item.stem.strip() and item.target.casefold() not in item.stem.casefold():
        yield Flaw("The question does not name the tested word, {0}.", (), item.target)


def _hard_key(case: Case) -> Iterator[Flaw]:
    if not case.reading.use.levels.no_harder(case.draft.key, case.item.lemma, case.item.pos):
        yield Flaw("The key {0} is a harder word than the one that is tested.", (case.draft.key,))


def _unsure_key(case: Case) -> Iterator[Flaw]:
    reading, key, confidence = case.reading, case.draft.key, case.item.confidence
    if case.item.method == "paper" or (confidence or 0) >= SURE_KEY:
        return
    likeliest = next(iter(reading.use.senses), None)
    if likeliest and likeliest.chance and likeliest.definition != reading.meaning.definition:
        yield Flaw("Here the word seems to have another sense: {0}.", (), likeliest.definition)
    elif confidence is None:
        yield Flaw("vocabgen cannot tell whether {0} means the same here. Read it through.", (key,))
    else:
        yield Flaw("The key {0} may not fit this sentence. Read it through.", (key,))


def _weak_distractor(case: Case) -> Iterator[Flaw]:
    reading = case.reading.with_key(case.draft.key)
    for word in filter(None, case.draft.distractors):
        found = appeal(reading, case.draft.key, word)
        if found.defensible > _DEFENSIBLE:
            yield Flaw("{0} is near enough in meaning that a student might defend it.", (word,))
        elif found.ungrammatical > _UNGRAMMATICAL:
            yield Flaw("{0} may not fit the sentence's grammar, so is easy to rule out.", (word,))


Check = Callable[[Case], Iterator[Flaw]]
_FAULTS: dict[str, Check] = {
    "unknown-word": _unknown_word,
    "wrong-pos": _wrong_pos,
    "wrong-form": _wrong_form,
    "stem-mismatch": _stem_mismatch,
}
_DOUBTS: dict[str, Check] = {
    "hard-key": _hard_key,
    "unsure-key": _unsure_key,
    "weak-distractor": _weak_distractor,
}
