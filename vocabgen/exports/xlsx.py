"""An Excel workbook: the CSV's table, and a sheet for any pictures."""

import io

from openpyxl import Workbook
from openpyxl.drawing.image import Image

from vocabgen.exports.images import SCALE, Plate, plate
from vocabgen.exports.losses import Loss
from vocabgen.exports.options import Options
from vocabgen.exports.questions import cleaned
from vocabgen.exports.table import Cell, table
from vocabgen.exports.workbooks import LONGEST_CELL, add_sheet, new_workbook, save
from vocabgen.items import ItemSet

WIDTHS = {
    "item": 18,
    "passage": 90,
    "stem": 36,
    "definition": 36,
    "feedback": 40,
    "attribution": 36,
}
# In pixels; Excel's tallest row has 545.
TALLEST_PICTURE = 520


def render(item_set: ItemSet, options: Options, losses: list[Loss]) -> bytes:
    """The .xlsx file."""
    items = cleaned(item_set, losses)
    rows = table(items)
    cut = f"Text beyond the {LONGEST_CELL:,} characters that a cell can hold was cut."
    for item, row in zip(items, rows[1:], strict=True):
        if any(len(str(cell)) > LONGEST_CELL for cell in row):
            losses.append(Loss.of(item, "cut", cut))
    workbook = new_workbook(options.title)
    sheet = add_sheet(workbook, "Items", rows, [WIDTHS.get(str(name), 16) for name in rows[0]])
    sheet.freeze_panes = "C2"
    sheet.auto_filter.ref = sheet.dimensions
    if plates := [(item.id, drawn) for item in items if (drawn := plate(item))]:
        _add_pictures(workbook, plates)
    return save(workbook)


def _add_pictures(workbook: Workbook, plates: list[tuple[str, Plate]]) -> None:
    rows: list[list[Cell]] = [["item", "pictures"]]
    rows.extend([name] for name, _ in plates)
    sheet = add_sheet(workbook, "Pictures", rows, [WIDTHS["item"], 100])
    for row, (_, drawn) in enumerate(plates, 2):
        image, scale = Image(io.BytesIO(drawn.png)), max(SCALE, drawn.height / TALLEST_PICTURE)
        image.width, image.height = round(drawn.width / scale), round(drawn.height / scale)
        sheet.add_image(image, f"B{row}")
        sheet.row_dimensions[row].height = image.height * 0.75 + 6
