"""The costs as Markdown."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from benchmarks.features.measuring import Cost
from benchmarks.features.trials import Feature, Way

# For each feature and way, the costs of the small, the usual and the large input.
Costs = Mapping[tuple[Feature, Way], Sequence[Cost]]

WAYS: dict[Way, str] = {"python": "Python", "cli": "Command", "http": "HTTP"}
# Growth is marked at this many times what the job needs.
SLACK = 1.5
# Less than these is mostly noise, and counts as this much when growth is judged.
FLOOR = Cost(seconds=0.02, megabytes=10)


def markdown(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (f"| {' | '.join(row)} |" for row in (headings, *rows))
    return "\n".join([next(lines), "|---" * len(headings) + "|", *lines]) + "\n"


def excess(feature: Feature, costs: Sequence[Cost]) -> list[str]:
    """Which of time and memory grow faster than the job needs."""
    _, usual, large = costs
    both = zip(("time", "memory"), usual, large, FLOOR, strict=True)
    return [name for name, u, big, least in both if big > SLACK * feature.needs * max(u, least)]


def area(title: str, costs: Costs) -> str:
    """A row for each feature, and two columns for each way."""
    ways = [way for way in WAYS if any(way == taken for _, taken in costs)]
    headings = ["Feature", "Sizes", *(h for way in ways for h in (f"{WAYS[way]}, ms", "MB"))]
    rows = [
        [
            f"`{feature.name}`",
            f"{' / '.join(f'{size:,}' for size in feature.three_sizes)} {feature.unit}",
            *(cell for way in ways for cell in _cells(feature, costs.get((feature, way)))),
        ]
        for feature in dict.fromkeys(feature for feature, _ in costs)
    ]
    return f"### {title}\n\n{markdown(headings, rows)}"


def _cells(feature: Feature, costs: Sequence[Cost] | None) -> tuple[str, str]:
    if not costs:
        return "", ""
    _, usual, large = costs
    times = " / ".join(f"{1000 * cost.seconds:,.0f}" for cost in costs)
    timing = f"{times} (×{large.seconds / usual.seconds:.1f})"
    memory = f"{usual.megabytes:,.0f} / {large.megabytes:,.0f}"
    marks = excess(feature, costs)
    return _marked(timing, "time" in marks), _marked(memory, "memory" in marks)


def _marked(text: str, marked: bool) -> str:
    return f"**{text} !**" if marked else text


def against(name: str, seconds: float, target: float) -> list[str]:
    """A row of the table of targets."""
    return [name, f"{target:g} s", f"{seconds:.3f} s", "Met" if seconds <= target else "**Missed**"]


def targets(costs: Costs) -> Iterator[list[str]]:
    for (feature, way), (*_, large) in costs.items():
        if feature.target:
            name = f"`{feature.name}`, {feature.three_sizes[-1]:,} {feature.unit}: {WAYS[way]}"
            yield against(name, large.seconds, feature.target)


def growth(costs: Costs) -> str:
    """A sentence on all that grows too fast."""
    found = [
        f"`{feature.name}` ({WAYS[way]}: {' and '.join(marks)})"
        for (feature, way), own in costs.items()
        if (marks := excess(feature, own))
    ]
    return f"Growing faster than the job needs: {', '.join(found) or 'nothing'}."
