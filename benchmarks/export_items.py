"""Items of every shape, for the export benchmarks and tests. The texts are model-written."""

from vocabgen.items import GeneralItem, Item, ItemSet, Measures, Passage
from vocabgen.pictures import Dot, Picture, Stroke


def vocabulary(name: str, marked: str, **fields: object) -> Item:
    """An item on the word of `marked` that stands between bars."""
    before, target, after = marked.split("|")
    origin = fields.pop("origin", {"title": "Drought", "source": "https://example.org/?a=1&b=2"})
    span = {"start": len(before), "end": len(before + target)}
    scores = dict.fromkeys(Measures.model_fields, 1.0)
    usual = {
        "id": name,
        "target": target,
        "lemma": target,
        "pos": "a",
        "sense": "scarce.a.01",
        "level": 4,
        "passage": Passage(text=before + target + after, **span, **origin),
        "stem": f'The word "{target}" in the passage is closest in meaning to',
        "options": ["warm", "rare", "dirty", "noisy"],
        "answer": 1,
        "profile": "LXL",
        "measures": scores,
        "text_id": "t1",
        "definition": "hard to find",
        "feedback": "Here it means hard to find.",
    }
    return Item.model_validate(usual | fields)


def written(name: str, **fields: object) -> GeneralItem:
    """A teacher's question."""
    usual = {"kind": "written", "stem": "Is ice cold?", "options": ["Yes", "No"], "answer": 0}
    return GeneralItem.model_validate({"id": name} | usual | fields)


def picture(number: int) -> Picture:
    """A line and a dot, in a different place for each number below 10,000."""
    line = Stroke(points=[(5, 5), (10 + number % 100 * 0.8, 90)])
    dot = Dot(centre=(80, 10 + number // 100 % 100 * 0.8), radius=4)
    return Picture(alt=f"Figure {number}", width=100, height=100, strokes=[line], dots=[dot])


def pictured(name: str, first: int = 0) -> GeneralItem:
    """A picture in the stem and in three options, then two pinned options."""
    return written(
        name,
        kind="figural",
        stem="Which figure comes next?",
        picture=picture(first),
        options=[*(f"Figure {first + step}" for step in (1, 2, 3)), "None", "I do not know"],
        option_pictures=[*(picture(first + step) for step in (1, 2, 3)), None, None],
        answer=2,
        pinned=2,
    )


def every_shape() -> ItemSet:
    """With and without a passage, 2 to 26 options, pictures, pinned options and a repeat."""
    return ItemSet(
        items=[
            vocabulary("v1", "It was a dry year.\n\nSalt & fresh water were |scarce| <here>."),
            vocabulary("2v", "Jobs were |scarce| in the town.", text_id="t2", answer=3),
            written("two"),
            written("many", stem="Pick 25.", options=list(map(str, range(26))), answer=25),
            written("pin", kind="template", stem="Pick.", options=["a", "b", "None"], pinned=1),
            pictured("drawn"),
        ]
    )
