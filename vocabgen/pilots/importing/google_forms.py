"""Google Forms: the form's own CSV, or its linked Sheet, which has no marks for each question."""

from vocabgen.analysis.responses import Floats
from vocabgen.pilots.importing.cells import Cells, number
from vocabgen.pilots.importing.grid import Grid
from vocabgen.pilots.importing.headings import role
from vocabgen.pilots.importing.sheet import Sheet, Slot, entries_of, full_marks


def read(grid: Grid) -> Sheet | None:
    """Questions that ask for a name or a class have the same columns as the rest."""
    header = grid.header
    scored = {
        n for n, h in enumerate(header[:-1]) if header[n + 1].lower() == f"{h} [score]".lower()
    }
    total = grid.column("(total )?score")
    linked = grid.find("timestamp") is not None and total and any("/" in t for t in total.texts)
    if not (scored or linked):
        return None
    marks = {n: _marks(grid.columns[n + 1]) for n in scored}
    others = [n for n, h in enumerate(header) if role(h) and marks.get(n) is None]
    asked = [n for n in sorted(scored) or range(len(header)) if n not in others and header[n]]
    slots = [Slot(header[n], grid.columns[n], header[n], marks=marks.get(n)) for n in asked]
    entries = entries_of(grid.rows, grid.roles(others))
    return Sheet("Google Forms", entries, slots, "text", grid.left_out)


def _marks(cells: Cells) -> Floats | None:
    """From cells such as `1.00 / 1`. A question that carries no points reads `-- / 0`."""
    possible = [number(text.partition("/")[2].strip()) for text in cells.texts]
    most = max((points for points in possible if points > 0), default=0)
    earned = cells.numbers(lambda text: number(text.partition("/")[0].strip()))
    return full_marks(earned, most) if most else None
