"""An item analysis as tables, for a page or a terminal. They show what the class can support."""

from collections.abc import Sequence

from vocabgen.pilots.item_analysis.records import ItemAnalysis, JudgedItem, Sheet, Value
from vocabgen.pilots.item_analysis.summary import (
    FOR_CORRELATIONS,
    FOR_DIFFICULTY,
    FOR_FIT,
    VERDICTS,
)
from vocabgen.reports.tables import MISSING, Table, number, p_value

_STUDENTS = ("student", "other_student")
_PROBABILITIES = ("p", "p_holm", "p_likelihood_ratio", "gbt", "k", "k1", "k2", "s1", "s2")


def percent(share: float | None) -> str:
    return MISSING if share is None else f"{share:.0%}"


def item_table(analysis: ItemAnalysis) -> Table:
    items, rasch, classical = analysis.items, analysis.rasch, analysis.classical.items
    size, fixed = analysis.answers_per_item, not analysis.adaptive
    columns: dict[str, Sequence[str | int]] = {
        "Item": [item.label for item in items],
        "Verdict": [VERDICTS[item.verdict] for item in items],
    }
    notes = []

    def supported(values: Sequence[float | None], fewest: int) -> list[str]:
        pairs = zip(items, values, strict=True)
        return [number(value if item.answers >= fewest else None) for item, value in pairs]

    if len({item.answers for item in items if item.answers}) > 1:
        columns["Answers"] = [item.answers for item in items]
    if fixed:
        columns["Right"] = [percent(item.facility) for item in classical]
    if fixed and size >= FOR_CORRELATIONS:
        columns["Separation"] = supported([item.rir for item in classical], FOR_CORRELATIONS)
        notes.append(
            "Separation is the correlation with the rest of the test (rir): over 0.2 is useful, "
            f"but with these students it is uncertain by about {number(2 / size**0.5)} either way."
        )
    if max(item.answers for item in items) >= FOR_DIFFICULTY and rasch.loglik is not None:
        columns["Difficulty"] = supported(rasch.difficulty, FOR_DIFFICULTY)
        columns["SE"] = supported(rasch.se, FOR_DIFFICULTY)
        notes.append("Difficulty is the Rasch model's, in logits: 0 is this test's average.")
        if len(set(filter(None, rasch.linked_set))) > 1:
            columns["Set"] = [linked or MISSING for linked in rasch.linked_set]
        if fixed and size >= FOR_FIT:
            columns["Infit"] = supported(rasch.infit, FOR_FIT)
            notes.append("Infit is near 1 for an item that follows that model.")
    rows = list(zip(*columns.values(), strict=True))
    if any(MISSING in row for row in rows):
        notes.append("A dash marks what the answers cannot tell.")
    return Table("Every item", list(columns), rows, " ".join(notes), words=(0, 1), sortable=True)


def option_table(item: JudgedItem, with_scores: bool) -> Table:
    headings = ["Option", "Chosen", "Share", *["Mean score"] * with_scores]
    rows: list[list[str | int]] = [
        [row.option + " (key)" * row.key, row.count, percent(row.share), number(row.mean_score, 1)]
        for row in item.options
    ]
    if item.omitted:
        everyone = item.omitted + sum(row.count for row in item.options)
        rows.append(["Left blank", item.omitted, percent(item.omitted / everyone), MISSING])
    return Table(f"Options of {item.label}", headings, [row[: len(headings)] for row in rows])


def sheet_table(
    sheet: Sheet, analysis: ItemAnalysis | None = None, most_rows: int | None = None
) -> Table:
    """With an analysis, its items go by their labels, and its students by any names it has."""
    labels = {item.item: item.label for item in analysis.items} if analysis else {}
    names = analysis.names if analysis else None
    fields = [f for f in sheet.headings if f != "note" or any(row[f] for row in sheet.rows)]

    def cell(field: str, value: Value) -> str | int:
        if value is None:
            return "" if field == "note" else MISSING
        if isinstance(value, bool):
            return "yes" * value
        if isinstance(value, float):
            return p_value(value) if field in _PROBABILITIES else number(value, 3)
        if isinstance(value, int):
            return f"{value}. {names[value - 1]}" if names and field in _STUDENTS else value
        return labels.get(value, value) if field in ("item", "other") else value

    shown = sheet.rows[:most_rows]
    cut = f" Only the first {len(shown):,} of {len(sheet.rows):,} rows are here; the JSON has all."
    return Table(
        sheet.caption,
        [sheet.headings[field] for field in fields],
        [[cell(field, row[field]) for field in fields] for row in shown],
        (sheet.note + cut * (len(shown) < len(sheet.rows))).strip(),
        words=(0, *(n for n, f in enumerate(fields) if any(isinstance(r[f], str) for r in shown))),
        sortable=len(shown) > 5,
    )
