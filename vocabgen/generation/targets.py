"""From what a user typed to the lemmas that it can mean."""

import difflib
from collections.abc import Iterator
from functools import cache
from string import ascii_lowercase
from typing import NamedTuple

from vocabgen.generation.dealing import Dealer
from vocabgen.generation.occurrences import Word
from vocabgen.generation.refusal import Refusal
from vocabgen.items import POS_NAMES, Pos
from vocabgen.lexicon import inflection, thesaurus, wordnet
from vocabgen.lexicon.entries import PREPOSITIONS, Meaning
from vocabgen.lexicon.frequency import zipf
from vocabgen.lexicon.levels import default_levels
from vocabgen.lexicon.spelling import american
from vocabgen.wordlists.targets import parse_target

# A word this common is no misspelling: it is a grammar word or a name.
_WELL_KNOWN = 4.5


class Target(NamedTuple):
    """What to test: any of `words`, likeliest first, in the WordNet sense if one is given."""

    words: tuple[Word, ...]
    sense: str | None = None
    form: str | None = None

    @property
    def lemma(self) -> str:
        """The likeliest lemma."""
        return self.words[0][0]

    @property
    def forms(self) -> frozenset[str]:
        """Every way in which it may be written."""
        return frozenset().union(*(inflection.forms(*word) for word in self.words))

    def allows(self, word: Word, meaning: Meaning) -> bool:
        """Whether a meaning is, or includes, the sense asked for."""
        return self.sense is None or self.sense in thesaurus.synsets(*word, meaning)


def resolve(entry: str) -> Target:
    """Read one of a request's `words`, or refuse it with what would be understood."""
    text, pos, sense = parse_target(entry.removesuffix(".new"))
    readings = words_of(text)
    stem, _, last = text.rpartition(" ")
    if last in PREPOSITIONS and not any(map(_listed, readings)):
        # Word lists give a word with its preposition: "aware of", "take part in".
        text, readings = (stem, found) if (found := words_of(stem)) else (text, readings)
    if not readings:
        raise Refusal("unknown-word", _unknown(text))
    words = [word for word in readings if pos in (None, word[1])]
    if pos and not words:
        known = " and ".join(dict.fromkeys(POS_NAMES[each] for _, each in readings))
        raise Refusal("wrong-pos", f'"{text}" is listed as {known} only, not as {POS_NAMES[pos]}.')
    # "Ground" is itself before it is a form of "grind", but "abandoned" may be either word.
    own = [word for word in words if word[0] == american(text)]
    if words[0] in own and not text.endswith(("ed", "ing")):
        words = own
    if sense:
        word = (own or words)[0]
        return Target((word,), _synset(sense, word), text)
    return Target(tuple(words), None, text)


def words_of(form: str) -> list[Word]:
    """The lemmas that a form can belong to, with the thesaurus's phrases that WordNet lacks."""
    listed = [*thesaurus.phrases().get(form.lower(), ())]
    listed += [(form, pos) for pos in POS_NAMES if thesaurus.entry(form, pos)]
    return list(dict.fromkeys([*inflection.lemmas(form), *listed]))


def _listed(word: Word) -> bool:
    return bool(thesaurus.entry(*word) or thesaurus.wordnet_senses(*word))


def _synset(sense: str, word: tuple[str, Pos]) -> str:
    senses = [each.synset for each in thesaurus.wordnet_senses(*word)]
    named = wordnet.synset(sense)
    if named and named.name in senses:
        return named.name
    number = int(sense.rsplit(".", 1)[1])
    if not 1 <= number <= len(senses):
        reason = f'"{word[0]}" has {len(senses)} {POS_NAMES[word[1]]} senses in WordNet 3.0.'
        raise Refusal("unknown-sense", reason)
    return senses[number - 1]


def _unknown(text: str) -> str:
    if " " in text or zipf(text) > _WELL_KNOWN:
        kinds = "noun, verb, adjective or adverb"
        return f'"{text}" is not a {kinds} in the dictionary.{_suggestion(text) * (" " in text)}'
    return f'"{text}" is not in the dictionary.{_suggestion(text)}'


@cache
def _by_initial() -> dict[str, list[str]]:
    known = {lemma for lemma, _ in (*default_levels().entries(), *thesaurus.headwords())}
    return {letter: [word for word in known if word[0] == letter] for letter in ascii_lowercase}


def _suggestion(text: str) -> str:
    # Few slips touch both of a word's first two letters.
    near = {word for letter in text[:2] for word in _by_initial().get(letter, ())}
    near = {word for word in near if abs(len(word) - len(text)) <= 2}
    matches = difflib.get_close_matches(text, near, n=3, cutoff=0.75)
    if not matches:
        return ""

    def merit(word: str) -> float:
        # Swapped letters are the commonest slip, and the one that difflib rates worst.
        same_letters = sorted(word) == sorted(text)
        ratio = difflib.SequenceMatcher(None, text, word).ratio()
        return ratio + 0.2 * same_letters + 0.01 * zipf(word)

    return f' Did you mean "{max(matches, key=merit)}"?'


def named_targets(dealer: Dealer) -> Iterator[tuple[str, Target]]:
    """The request's `words` with what they mean. Those unknown or repeated are reported."""
    seen: dict[tuple[Word, str | None], str] = {}
    for entry in filter(str.strip, dealer.quiz.request.words or ()):
        try:
            target = resolve(entry)
        except Refusal as refusal:
            dealer.skip(entry, refusal)
            continue
        if (identity := (target.words[0], target.sense)) in seen:
            dealer.skip(
                entry, Refusal("duplicate", f'This is the same word as "{seen[identity]}".')
            )
            continue
        seen[identity] = entry
        dealer.quiz.targets.add(target.lemma)
        yield entry, target
