"""What a word's place in its sentence demands of any word put there."""

from typing import TYPE_CHECKING

from vocabgen.items import Pos
from vocabgen.lexicon import inflection
from vocabgen.lexicon.entries import CLAUSES, PREPOSITIONS, Meaning
from vocabgen.lexicon.paradigms import listed

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_HAVE = {"have", "has", "had", "having", "'ve"}
_SUBJECTS = {"nsubj", "nsubjpass", "csubj", "expl"}
_RELATIVES = {"who", "which", "that"}
_BE = {"is", "are", "was", "were", "be", "been", "being"}


def head(span: "Span", pos: Pos) -> "Token":
    """The word of a target that takes the ending."""
    return span[0] if pos == "v" and " " in span.text else span.root


def tags(span: "Span", lemma: str, pos: Pos) -> frozenset[str]:
    """The inflections that the target may have here.

    Where the sentence leaves doubt there are several, and an option must be the same in all:
    `stopped` can stand for `abandoned` either way, but `gave up` is not `given up`.
    """
    if pos == "n" and lemma in listed("one thing"):
        return frozenset({"NN"})
    possible = inflection.tags(span.text, lemma, pos)
    token = head(span, pos)
    if len(possible) < 2:
        return possible
    if pos != "v":
        return possible & {token.tag_} or possible if _number(token) == token.tag_ else possible
    settled = possible & _verb_tags(token)
    return settled if token.tag_ in settled else possible


def _number(noun: "Token") -> str | None:
    before = {child.lower_ for child in noun.lefts}
    if before & {"a", "an", "this", "that", "each", "every", "one"}:
        return "NN"
    return "NNS" if before & {"these", "those", "many", "several", "few", "both"} else None


def _verb_tags(verb: "Token") -> set[str]:
    """The forms that the verb's auxiliaries and subject allow."""
    auxiliaries = [child for child in verb.lefts if child.dep_ in ("aux", "auxpass")]
    if auxiliaries:
        last = auxiliaries[-1]
        perfect = last.dep_ == "auxpass" or last.lower_ in _HAVE | _BE or last.lower_ == "'s"
        return {"VBN", "VBG"} if perfect else {"VB"}
    if verb.i + 1 < len(verb.doc) and verb.nbor().lower_ == "by" and verb.dep_ != "ROOT":
        return {"VBN", "VB", "VBP"}
    if any(child.dep_ in _SUBJECTS for child in verb.children):
        return {"VB", "VBD", "VBP", "VBZ"}
    return {"VB", "VBP", "VBD", "VBN"} if verb.dep_ != "acl" else {"VBN"}


def frames(span: "Span", pos: Pos) -> frozenset[str]:
    """The frames of docs/thesaurus.md that hold here, but for `alone`, which a sense decides."""
    token = head(span, pos)
    found = following(span[-1])
    if pos == "v":
        found |= _verb_frames(token, span)
    elif pos == "a":
        found.add("attr" if _attributive(token) else "pred")
    elif pos == "n":
        if token.tag_ == "NNS":
            found.add("plural")
        elif not any(child.dep_ in ("det", "poss", "nummod") for child in _phrase_lefts(token)):
            found.add("bare")
    return frozenset(found)


def _phrase_lefts(noun: "Token") -> list["Token"]:
    # In "the noise and dirt" the article serves both.
    return [*noun.lefts, *(_phrase_lefts(noun.head) if noun.dep_ == "conj" else ())]


def _attributive(adjective: "Token") -> bool:
    if adjective.dep_ == "conj":
        return _attributive(adjective.head)
    return adjective.dep_ in ("amod", "compound", "nmod") and adjective.head.i > adjective.i


def following(token: "Token") -> set[str]:
    """The frame that the next word opens."""
    if token.i + 1 == len(token.doc):
        return set()
    after = token.nbor()
    if after.tag_ == "TO":
        # The tagger takes "fundamental to trade" for an infinitive.
        maybe_noun = not after.head.n_rights and inflection.lemmas(after.head.text, "n")
        return {"inf", "to"} if maybe_noun else {"inf"}
    if after.lower_ in ("that", "whether") and after.dep_ == "mark":
        return {"that"}
    return {"toward" if after.lower_ == "towards" else after.lower_} & PREPOSITIONS


def _verb_frames(verb: "Token", span: "Span") -> set[str]:
    found: set[str] = set()
    if _passive(verb):
        found |= {"obj", "passive"}
    for child in (*verb.children, *(span[-1].children if len(span) > 1 else ())):
        if child.dep_ in ("dobj", "pobj") and not span.start <= child.i < span.end:
            found |= {"obj"} | following(child) | following(child.right_edge)
        elif child.dep_ == "prep" and child.i >= span.end:
            found |= {child.lower_} & PREPOSITIONS
        elif child.dep_ in ("ccomp", "xcomp", "pcomp"):
            found |= _clause(child)
    subjects = [child for child in verb.children if child.dep_ == "nsubj"]
    if verb.dep_ == "relcl" and subjects and subjects[0].lower_ not in _RELATIVES and not found:
        found.add("obj")
    return found


def _clause(verb: "Token") -> set[str]:
    if any(child.tag_ == "TO" for child in verb.lefts):
        has_subject = any(child.dep_ in _SUBJECTS for child in verb.lefts)
        return {"inf", "obj"} if has_subject else {"inf"}
    return {"ing"} if verb.tag_ == "VBG" and verb.dep_ != "ccomp" else {"that"}


def _passive(verb: "Token") -> bool:
    if verb.tag_ != "VBN":
        return False
    auxiliaries = [child for child in verb.lefts if child.dep_ in ("aux", "auxpass")]
    if auxiliaries:
        return auxiliaries[-1].lower_ not in _HAVE and auxiliaries[-1].dep_ == "auxpass"
    return _passive(verb.head) if verb.dep_ == "conj" else verb.dep_ in ("acl", "advcl", "oprd")


def frames_in(meaning: Meaning, found: frozenset[str]) -> frozenset[str]:
    """The frames that hold if the word has this meaning."""
    complements = {"obj"} | CLAUSES | (meaning.frames & PREPOSITIONS)
    return found if found & complements else found | {"alone"}


def takes(meaning: Meaning, found: frozenset[str]) -> bool:
    """Whether a verb in this meaning takes the pattern that was found."""
    if not meaning.frames:
        return True
    if "obj" in found:
        return not meaning.frames.isdisjoint({"obj", "passive"})
    return not meaning.frames.isdisjoint(frames_in(meaning, found))
