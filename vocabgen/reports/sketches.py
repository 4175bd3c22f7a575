"""Small charts written straight as SVG: a report may hold thousands, too many for matplotlib."""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, groupby
from math import ceil, floor, log10

from markupsafe import Markup, escape

from vocabgen.pilots.item_analysis.records import Line, Plot
from vocabgen.reports.colours import COLOURS, LINE, MUTED

WIDTH, LEFT, RIGHT, TOP, BOTTOM, LEGEND_ROW = 300, 44, 288, 8, 148, 16

Scale = Callable[[float], float]


def sparkline(plot: Plot) -> Markup:
    """Only the lines, small enough for a table's row."""
    x, y = _scale(plot.x[0], plot.x[-1], 3, 93), _scale(0, 1, 37, 3)
    marks = "".join(
        _path(
            plot.x, line.y, x, y, *((COLOURS[0], 2.5) if line.style == "bold" else ("#9aa3a6", 1))
        )
        for line in sorted(plot.lines, key=lambda line: line.style == "bold")
    )
    return Markup(
        f'<svg width="96" height="40" viewBox="0 0 96 40" fill="none" role="img" '
        f'aria-label="{escape(_description(plot))}">'
        f'<rect x=".5" y=".5" width="95" height="39" rx="3" stroke="{LINE}"/>{marks}</svg>'
    )


def sketch(plot: Plot, ends: tuple[str, str] | None = None) -> Markup:
    """With axes and a legend. `ends` names the two ends of the x axis, in place of numbers."""
    values = [v for line in plot.lines for v in (*line.y, *line.upper) if v is not None]
    top = 1 if plot.shares else max([*values, 0.01])
    x, y = _scale(plot.x[0], plot.x[-1], LEFT, RIGHT), _scale(0, top, BOTTOM, TOP)
    marks = [*_curtains(plot, x)]
    texts = [_text((LEFT + RIGHT) / 2, BOTTOM + 30, plot.x_label)]
    texts.append(
        f'<text transform="translate(11 {(TOP + BOTTOM) // 2}) rotate(-90)">'
        f"{escape(plot.y_label)}</text>"
    )
    for tick in _ticks(0, top, 2 if plot.shares else 4):
        marks.append(f'<path d="M{LEFT} {y(tick):.1f}H{RIGHT}" stroke="{LINE}"/>')
        texts.append(_text(LEFT - 5, y(tick) + 4, f"{tick:g}", "end"))
    if ends:
        texts += [
            _text(LEFT, BOTTOM + 15, ends[0], "start"),
            _text(RIGHT, BOTTOM + 15, ends[1], "end"),
        ]
    else:
        texts += [_text(x(t), BOTTOM + 15, f"{t:g}") for t in _ticks(plot.x[0], plot.x[-1], 6)]
    left, baseline = float(LEFT), BOTTOM + 32 + LEGEND_ROW * (len(plot.lines) > 1)
    for line, colour in _coloured(plot.lines):
        marks += _drawn(plot.x, line, x, y, colour)
        if len(plot.lines) > 1:
            name = line.name if len(line.name) <= 30 else f"{line.name[:29]}…"
            room = 26 + 6.8 * len(name)
            if left > LEFT and left + room > WIDTH:
                left, baseline = LEFT, baseline + LEGEND_ROW
            sample = line.model_copy(update={"y": [baseline - 4] * 2, "lower": []})
            marks += _drawn([left, left + 12], sample, float, float, colour)
            texts.append(_text(left + 17, baseline, name, "start"))
            left += room
    return Markup(
        f'<svg class="chart" viewBox="0 0 {WIDTH} {baseline + 5}" fill="none" role="img" '
        f'aria-label="{escape(_description(plot))}">{"".join(marks)}'
        f'<g fill="{MUTED}" font-size="11" text-anchor="middle">{"".join(texts)}</g></svg>'
    )


def _description(plot: Plot) -> str:
    lead = next((line for line in plot.lines if line.style == "bold"), plot.lines[0])
    known = [value for value in lead.y if value is not None]
    course = f": {lead.name} goes from {known[0]:.2f} to {known[-1]:.2f}" if known else ""
    return f"{plot.title}. {plot.y_label} by {plot.x_label.lower()}{course}."


def _coloured(lines: Sequence[Line]) -> Iterator[tuple[Line, str]]:
    others = cycle(COLOURS[1:])
    return ((line, COLOURS[0] if line.style == "bold" else next(others)) for line in lines)


def _curtains(plot: Plot, x: Scale) -> Iterator[str]:
    if plot.curtains:
        for start, end in ((LEFT, x(plot.curtains[0])), (x(plot.curtains[1]), RIGHT)):
            yield f'<path d="M{start:.1f} {TOP}H{end:.1f}V{BOTTOM}H{start:.1f}z" fill="#ecebe6"/>'


def _drawn(xs: Sequence[float], line: Line, x: Scale, y: Scale, colour: str) -> Iterator[str]:
    if line.lower:
        points = zip(xs, line.lower, line.upper, strict=True)
        for whole, run in groupby(points, lambda point: None not in point):
            if whole:
                edges = [(x(at), y(max(low or 0, 0)), y(high or 0)) for at, low, high in run]
                ring = [(at, low) for at, low, _ in edges] + [(a, h) for a, _, h in edges[::-1]]
                outline = " ".join(f"{across:.1f},{down:.1f}" for across, down in ring)
                yield f'<polygon points="{outline}" fill="{colour}" opacity=".2"/>'
    if line.style == "dots":
        dots = (
            f"M{x(a):.1f} {y(b):.1f}h0" for a, b in zip(xs, line.y, strict=True) if b is not None
        )
        pen = f'stroke="{colour}" stroke-width="5" stroke-linecap="round"'
        yield f'<path d="{"".join(dots)}" {pen}/>'
    else:
        yield _path(xs, line.y, x, y, colour, 2.8 if line.style == "bold" else 1.3)


def _path(
    xs: Sequence[float], ys: Sequence[float | None], x: Scale, y: Scale, colour: str, width: float
) -> str:
    runs = groupby(zip(xs, ys, strict=True), lambda point: point[1] is not None)
    steps = "".join(
        "M" + " ".join(f"{x(at):.1f},{y(value or 0):.1f}" for at, value in run)
        for known, run in runs
        if known
    )
    return f'<path d="{steps}" stroke="{colour}" stroke-width="{width}"/>'


def _text(across: float, down: float, words: str, anchor: str = "middle") -> str:
    side = "" if anchor == "middle" else f' text-anchor="{anchor}"'
    return f'<text x="{across:.0f}" y="{down:.0f}"{side}>{escape(words)}</text>'


def _scale(low: float, high: float, start: float, end: float) -> Scale:
    return lambda value: start + (value - low) / ((high - low) or 1) * (end - start)


def _ticks(low: float, high: float, most: int) -> list[float]:
    rough = ((high - low) or 1) / most
    unit = 10.0 ** floor(log10(rough))
    step = next(size * unit for size in (1, 2, 5, 10) if size * unit >= rough)
    return [n * step for n in range(ceil(low / step), floor(high / step + 1e-9) + 1)]
