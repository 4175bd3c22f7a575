"""What to make figural analogies from. Whatever is not given is drawn from the seed."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from vocabgen.items import Model, Whole

MAX_COUNT = 5_000
CORNERS = 6

Rule = Literal["rotation", "reflection", "trapezium", "subtraction", "dot"]
RULES: tuple[Rule, ...] = get_args(Rule)

Form = Literal["A", "B", "C", "D"]
Layout = Literal["A", "B", "C"]
Language = Literal["en", "de", "es"]

Angle = Literal[-135, -90, -45, 0, 45, 90, 135, 180]
UpToFive = Literal[0, 1, 2, 3, 4, 5]
Eighth = Literal[1, 2, 3, 4, 5, 6, 7, 8]


class FiguralRequest(Model):
    """The rules (radicals), the starting positions (incidentals) and the look of some items."""

    count: Annotated[Whole, Field(ge=1, le=MAX_COUNT)] = 10
    seed: Annotated[Whole, Field(lt=2**63)] | None = Field(
        None, description="Repeats a result. Drawn and returned if not given."
    )
    rules: list[Rule] = Field(
        [], description="Every item has these, and those given values. With none, rules are mixed."
    )
    rotation: tuple[Angle, Angle] | None = Field(
        None, description="Degrees anticlockwise that the main shape turns, to B and to C."
    )
    trapezium: tuple[Angle, Angle] | None = Field(
        None, description="Degrees anticlockwise that the trapezium travels, to B and to C."
    )
    subtraction: tuple[UpToFive, UpToFive] | None = Field(
        None, description="The line that B lacks and the line that C lacks; 0 is none."
    )
    dot: tuple[UpToFive, UpToFive] | None = Field(
        None, description="How many lines the dot moves along, to B and to C."
    )
    start_rotation: list[Eighth] = Field([], description="Where A's circle may open; 1 is the top.")
    start_flipped: bool | None = Field(None, description="Whether A's main shape is mirrored.")
    start_trapezium: list[Eighth] = Field([], description="Where A's trapezium may lie.")
    start_dot: list[Literal[1, 2, 3, 4, 5, 6]] = Field(
        [], description="The corners that A's dot may lie on."
    )
    correct: list[Literal[Eighth, 9]] = Field(
        [], description="The places that the key may take (1 to 8); 9 is “no answer is correct”."
    )
    form: Form = Field("A", description="How the main shape's lines run.")
    trapezium_form: Form = Field("A", description="The trapezium's shape.")
    layout: Layout = Field("A", description="How the figures are arranged.")
    language: Language = "en"

    @model_validator(mode="after")
    def _solvable(self) -> Self:
        if {"rotation", "reflection"} <= set(self.chosen):
            raise ValueError("rotation and reflection together look like one rule, so choose one")
        for rule in RULES:
            if self.values(rule) == (0, 0):
                raise ValueError(
                    f"the {rule} rule changes nothing, so give it a value other than 0"
                )
        if self.subtraction and self.subtraction[0] == self.subtraction[1]:
            raise ValueError("subtraction must name two different lines")
        steps = sum(self.dot or ())
        if steps >= CORNERS:
            raise ValueError("the dot's two moves may add up to 5 at most")
        if self.start_dot and not any(ways(corner - 1, steps) for corner in self.start_dot):
            fitting = ", ".join(str(n + 1) for n in range(CORNERS) if ways(n, steps))
            raise ValueError(
                f"to move {steps} lines, the dot must start on one of corners {fitting}"
            )
        return self

    @property
    def chosen(self) -> tuple[Rule, ...]:
        """The rules that were named or given values."""
        return tuple(rule for rule in RULES if rule in self.rules or self.values(rule))

    def values(self, rule: Rule) -> tuple[int, int] | None:
        """A rule's values, if they were given. Reflection takes none."""
        return getattr(self, rule, None)


def ways(corner: int, steps: int) -> list[int]:
    """The directions in which a dot has room to move this far from a corner, counted from 0."""
    return [way for way in (1, -1) if 0 <= corner + way * steps < CORNERS]
