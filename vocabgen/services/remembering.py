"""Learn from a teacher's edits, and list or forget what was learnt."""

from collections.abc import Iterable, Iterator

from vocabgen.errors import InputError
from vocabgen.generation.checks import Draft
from vocabgen.generation.rereading import sense_names
from vocabgen.items import Item
from vocabgen.lexicon.spelling import american
from vocabgen.store import corrections
from vocabgen.store.corrections import Correction, Kind
from vocabgen.store.database import reading, writing

Lesson = tuple[Kind, str | None]


def remember(item: Item, lessons: Iterable[Lesson], before: Item | None = None) -> list[int]:
    """Store lessons about an item's sense. Returns their ids."""
    about = {"lemma": item.lemma, "pos": item.pos, "definition": item.definition, "item": item}
    new = [
        Correction.model_validate(
            {"kind": kind, "word": word, "sense": sense_names(item)[0], **about}
        )
        for kind, word in lessons
    ]
    if not new:
        return []
    # A word that the teacher has just put in is no longer rejected, and none is rejected twice.
    lifted = _rejections(item) - (_rejections(before) if before else set())
    lifted |= {(each.kind, each.word) for each in new if each.kind.startswith("rejected")}
    with writing() as connection:
        old = [each for each in corrections.find(connection, item.lemma) if concerns(each, item)]
        corrections.remove(
            connection, [each.id for each in old if (each.kind, each.word) in lifted]
        )
        return [corrections.add(connection, each) for each in new]


def _rejections(item: Item) -> set[Lesson]:
    """Those that would bar the item's options."""
    draft = Draft.of(item)
    wrong: set[Lesson] = {("rejected-distractor", word) for word in draft.distractors}
    return wrong | {("rejected-key", draft.key)}


def concerns(correction: Correction, item: Item) -> bool:
    """Whether an item has the correction's word in the correction's sense."""
    if (correction.lemma, correction.pos) != (item.lemma, item.pos):
        return False
    # All the senses that WordNet lacks have one name.
    told_apart = not item.sense.endswith(".new") or correction.definition == item.definition
    return told_apart and correction.sense == sense_names(item)[0]


def lessons(before: Item, after: Item, *, own_distractors: bool) -> Iterator[Lesson]:
    """What an edit says about the word. New distractors say nothing unless they are `own`."""
    old, new = Draft.of(before), Draft.of(after)
    if before.passage.text != after.passage.text:
        yield "sentence", None
    if sense_names(before) != sense_names(after):
        yield "item", None
        return
    if old.key != new.key:
        yield "rejected-key", old.key
        if after.key not in before.spare_keys:
            yield "key", new.key
    if not own_distractors:
        return
    for word in old.distractors:
        if word not in new.distractors:
            yield "rejected-distractor", word
    offered = {word for spares in before.spare_distractors.values() for word in spares}
    words = zip(new.distractors, after.distractors, strict=True)
    if any(word not in old.distractors and form not in offered for word, form in words):
        yield "item", None


def reject(item: Item, option: int) -> list[int]:
    """Keep one of an item's options out of later items for its sense."""
    if not 0 <= option < len(item.options):
        raise InputError("bad-request", f"The options' places are 0 to {len(item.options) - 1}.")
    kind: Kind = "rejected-key" if option == item.answer else "rejected-distractor"
    return remember(item, [(kind, Draft.of(item).options(item.answer)[option])], item)


def rejected(item: Item) -> set[str]:
    """The lemmas that are not to be offered for an item's sense."""
    found = (each for each in listing(item.lemma) if each.kind.startswith("rejected"))
    return {each.word for each in found if each.word and concerns(each, item)}


def listing(word: str | None = None) -> list[Correction]:
    """The corrections for one lemma, or all, newest first."""
    with reading() as connection:
        return corrections.find(connection, american(word.strip().lower()) if word else None)


def forget(ids: Iterable[int]) -> int:
    """Drop corrections, and say how many there were."""
    with writing() as connection:
        return corrections.remove(connection, ids)
