"""Request, Reply and Item: what every layer speaks."""

import re
from collections.abc import Mapping, Sequence
from itertools import product
from operator import not_
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import (
    BaseModel,
    Field,
    StringConstraints,
    ValidationError,
    field_validator,
    model_validator,
)

from vocabgen.errors import InputError, LimitError
from vocabgen.pictures import Picture
from vocabgen.records import Model as Model

MAX_TEXT = 1_000_000
MAX_TARGETS = 10_000
MAX_LEVEL = 8
MAX_OPTIONS = 26

Pos = Literal["n", "v", "a", "r"]
POS_NAMES: dict[Pos, str] = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
POS_OF_NAME = {name: pos for pos, name in POS_NAMES.items()}

Context = Literal["passage", "short", "sentence"]
Method = Literal["default", "paper"]
SkipCode = Literal[
    "unknown-word",
    "wrong-pos",
    "unknown-sense",
    "not-in-text",
    "bad-target",
    "no-key",
    "unsure-sense",
    "cued",
    "no-distractors",
    "no-passage",
    "profile-unmet",
    "duplicate",
    "shortfall",
]


class Profile(NamedTuple):
    """A letter each for RPD, SIM and DWD: L low, H high, X any."""

    rpd: str
    sim: str
    dwd: str

    def __str__(self) -> str:
        return "".join(self)


EIGHT_PROFILES = tuple(Profile(*letters) for letters in product("LH", repeat=3))


class Bounds(Model):
    """What the letters of a profile promise."""

    rpd_low: float = Field(7.0, description="Highest Flesch-Kincaid grade of a low-RPD passage.")
    rpd_high: float = Field(11.0, description="Lowest grade of a high-RPD passage.")
    sim_low: float = Field(0.08, description="Highest mean cosine of low-SIM distractors.")
    sim_high: float = Field(0.2, description="Lowest mean cosine of high-SIM distractors.")
    dwd_low: float = Field(2.5, description="Highest mean level of low-DWD distractors.")
    dwd_high: float = Field(5.0, description="Lowest mean level of high-DWD distractors.")

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        for factor in Profile._fields:
            if getattr(self, f"{factor}_low") >= getattr(self, f"{factor}_high"):
                raise ValueError(f"{factor}_low must be below {factor}_high")
        return self

    def span(self, factor: str, letter: str) -> tuple[float, float]:
        """The lowest and highest value that a letter allows a factor."""
        lowest = getattr(self, f"{factor}_high") if letter == "H" else float("-inf")
        highest = getattr(self, f"{factor}_low") if letter == "L" else float("inf")
        return lowest, highest

    def letter(self, factor: str, value: float | None) -> str:
        """The letter that a measured value earns."""
        if value is not None and value <= getattr(self, f"{factor}_low"):
            return "L"
        if value is not None and value >= getattr(self, f"{factor}_high"):
            return "H"
        return "X"


Word = Annotated[str, StringConstraints(max_length=200)]
Whole = Annotated[int, Field(strict=True, ge=0)]


def level_range(value: object) -> str:
    """Word levels as a user gave them, in the form `3-6`. For a validator to call."""
    if match := re.fullmatch(r"\s*([1-8])\s*(?:[-–]\s*([1-8])\s*)?", str(value)):
        lowest, highest = match[1], match[2] or match[1]
        if lowest <= highest:
            return f"{lowest}-{highest}"
    raise ValueError("give a level from 1 to 8, or a rising range such as 3-6")


class Request(Model):
    """What to make items from, and how hard to make them."""

    words: list[Word] | None = Field(
        None, max_length=MAX_TARGETS, description="Targets: `scarce`, `bank.n` or `bank.n.01`."
    )
    text: str | None = Field(
        None, max_length=MAX_TEXT, description="Take passages from this text, not the library."
    )
    at: list[Whole] | None = Field(
        None,
        max_length=MAX_TARGETS,
        description="Where the targets start, in code points of `text` as it was sent.",
    )
    count: Annotated[Whole, Field(ge=1, le=MAX_TARGETS)] | None = Field(
        None, description="Choose up to this many targets (10 if not given)."
    )
    level: str | None = Field(
        None, description="Choose targets at these word levels: `4`, or `3-6` (if not given)."
    )
    profile: str = Field(
        "XXX", description="L, H or X for each of RPD, SIM and DWD; or `all`, or `each`."
    )
    seed: Annotated[Whole, Field(lt=2**63)] | None = Field(
        None, description="Repeats a result. Drawn and returned if not given."
    )
    context: Context = Field("passage", description="How much text an item shows.")
    method: Method = Field("default", description="`paper` follows Susanti et al. (2017).")
    source: str | None = Field(
        None, description="Also look online: `wikipedia`, `feeds`, or a MediaWiki's URL."
    )
    collections: list[Word] | None = Field(None, description="Use only these library collections.")
    word_list: Word | None = Field(None, description="A stored graded list to take levels from.")
    bounds: Bounds = Field(Bounds(), description="What the profile's letters promise.")
    reuse_passages: bool = Field(
        False, description="Let one library passage serve several targets."
    )

    @field_validator("level", mode="before")
    @classmethod
    def _level_range(cls, value: object) -> str | None:
        return None if value is None else level_range(value)

    @field_validator("profile")
    @classmethod
    def _profile_letters(cls, value: str) -> str:
        value = value.strip()
        if value.lower() in ("all", "each"):
            return value.lower()
        if re.fullmatch("[LHX]{3}", value.upper()):
            return value.upper()
        raise ValueError(
            "give L, H or X for each of RPD, SIM and DWD (such as HLH), or all or each"
        )

    @model_validator(mode="after")
    def _fields_agree(self) -> Self:
        if self.text is not None and not self.text.strip():
            raise ValueError("the text is empty")
        if self.words is not None and not any(word.strip() for word in self.words):
            raise ValueError("the list of words is empty")
        if self.at == []:
            raise ValueError("the list of offsets in `at` is empty")
        if self.at and self.text is None:
            raise ValueError("`at` gives offsets in a text, but there is no `text`")
        if (self.words or self.at) and (self.count or self.level):
            raise ValueError(
                "`count` and `level` choose targets, so cannot go with `words` or `at`"
            )
        if self.text is not None and (self.source or self.collections):
            raise ValueError("`source` and `collections` find passages, so cannot go with `text`")
        return self

    @classmethod
    def parse(cls, fields: object) -> Self:
        """Validate what a user sent, or raise an InputError that names the first fault."""
        if not isinstance(fields, Mapping):
            raise InputError("bad-request", "A request must be a JSON object.")
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            raise explain(error.errors()[0], cls) from None

    @property
    def levels(self) -> tuple[int, int]:
        """The lowest and highest level of chosen targets."""
        lowest, highest = (self.level or "3-6").split("-")
        return int(lowest), int(highest)

    @property
    def profiles(self) -> tuple[Profile, ...]:
        """The profiles that items may be made to."""
        return EIGHT_PROFILES if self.profile in ("all", "each") else (Profile(*self.profile),)


def explain(fault: Mapping[str, Any], model: type[BaseModel]) -> InputError:
    """Put one of pydantic's faults in plain words."""
    field = ".".join(map(str, fault["loc"]))
    if fault["type"] == "extra_forbidden":
        known = Bounds if field.startswith("bounds.") else model
        return InputError(
            "unknown-field",
            f"Unknown field `{field}`. The fields are {', '.join(known.model_fields)}.",
        )
    cause = fault["msg"].removeprefix("Value error, ")
    message = (
        f"Bad `{field}`: {cause[0].lower()}{cause[1:]}." if field else f"Bad request: {cause}."
    )
    if fault["type"] in ("too_long", "string_too_long", "less_than_equal"):
        return LimitError("too-large", message)
    return InputError("bad-request", message)


class Origin(Model):
    """Where a text comes from, and on what terms."""

    title: str | None = None
    source: str | None = None
    licence: str | None = None
    model_written: bool = False


class Passage(Origin):
    """The text that an item shows; `text[start:end]` is the target."""

    text: str
    start: int
    end: int

    @model_validator(mode="after")
    def _target_inside(self) -> Self:
        if not 0 <= self.start <= self.end <= len(self.text):
            raise ValueError("`start` and `end` must lie in the passage, in that order")
        return self


class Readability(Model):
    """A text's three scores. A text with no sentence end has none."""

    fk_grade: float | None
    flesch_ease: float | None
    dale_chall: float | None


class Measures(Readability):
    """The measured values behind an item's profile."""

    similarity: float
    distractor_level: float


class Prediction(Model):
    """How hard an item is expected to be. No student's answer to it need lie behind this."""

    logits: float = Field(description="Rasch difficulty; 0 is a typical item on a level 4 word.")
    sd: float = Field(ge=0, description="How far the true difficulty is likely to be from it.")
    key_level: float = Field(description="The key's word level, which the prediction used.")
    sittings: int = Field(ge=0, description="How many real sittings the model had learnt from.")


class Question(Model):
    """What the bank, exports, sittings and analysis know of an item, whatever its kind."""

    id: str = Field(pattern=r"^[A-Za-z0-9_-]{1,64}$", description="Stays the same through edits.")
    kind: str
    passage: Passage | None = None
    stem: str
    options: list[str] = Field(min_length=2, max_length=MAX_OPTIONS)
    answer: int = Field(description="The key's place in `options`, from 0.")
    feedback: str = ""
    picture: Picture | None = Field(None, exclude_if=not_, description="Shown with the stem.")
    option_pictures: list[Picture | None] = Field(
        [], exclude_if=not_, description="One for each option, shown in place of its text."
    )
    pinned: int = Field(
        0, ge=0, exclude_if=not_, description="How many options stay last in a shuffle."
    )
    family: str | None = Field(
        None, exclude_if=not_, description="A quiz takes at most one item of a family."
    )
    features: dict[str, float] = Field(
        {}, exclude_if=not_, description="The item's row in an LLTM design."
    )

    @model_validator(mode="after")
    def _options_agree(self) -> Self:
        count = len(self.options)
        if not 0 <= self.answer < count:
            raise ValueError("`answer` must be the place of an option, from 0")
        if len(self.option_pictures) not in (0, count) or self.pinned > count:
            raise ValueError("`option_pictures` and `pinned` must agree with the options")
        return self

    @property
    def key(self) -> str:
        """The right option."""
        return self.options[self.answer]

    @property
    def distractors(self) -> list[str]:
        """The wrong options."""
        return [option for place, option in enumerate(self.options) if place != self.answer]

    def reordered(self, order: Sequence[int]) -> Self:
        """The same item, with option `order[n]` in place n."""
        pictures = self.option_pictures and [self.option_pictures[place] for place in order]
        options, answer = [self.options[place] for place in order], order.index(self.answer)
        return self.model_copy(
            update={"options": options, "answer": answer, "option_pictures": pictures}
        )


class GeneralItem(Question):
    """A figural analogy, one of a template's family, or a question that a teacher wrote."""

    kind: Literal["figural", "template", "written"]


class Item(Question):
    """One closest-in-meaning question."""

    kind: Literal["vocabulary"] = "vocabulary"
    target: str
    lemma: str
    pos: Pos
    sense: str
    level: int | float
    passage: Passage
    profile: str
    measures: Measures
    text_id: str = Field(description="The same for all items from one text.")
    at: int | None = Field(None, description="Where the target starts in the request's text.")
    method: Method = "default"
    definition: str
    confidence: float | None = Field(
        None, description="The estimated chance that the key is right and fits the sentence."
    )
    predicted_difficulty: Prediction | None = Field(None, exclude_if=not_)
    spare_keys: list[str] = Field([], description="Each can replace the key, keeping the profile.")
    spare_distractors: dict[str, list[str]] = Field(
        {}, description="For each distractor, the words that can replace it, keeping the profile."
    )


AnyItem = Annotated[Item | GeneralItem, Field(discriminator="kind")]


class Skip(Model):
    """A target that got no item, and why. A shortfall against `count` has an empty `word`."""

    word: str
    code: SkipCode
    reason: str
    at: int | None = None
    profile: str | None = Field(None, description="Under `each`, the profile that was not made.")


class ItemSet(Model):
    """Items in order: what every format can write."""

    items: Sequence[AnyItem]


class Reply(ItemSet):
    """The items made, and the reasons for those that were not."""

    items: list[Item]
    skipped: list[Skip]
    seed: int
    warnings: list[str] = Field([])
