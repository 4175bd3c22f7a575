"""Excel workbooks in which text is never a formula."""

import io
from collections.abc import Iterable
from datetime import datetime
from zipfile import ZipFile

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

from vocabgen.exports.archives import pack
from vocabgen.exports.table import Cell

LONGEST_CELL = 32_767


def new_workbook(title: str) -> Workbook:
    """A workbook with no sheet, and a fixed date."""
    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    properties = workbook.properties
    properties.title, properties.creator = title, "vocabgen"
    properties.created = properties.modified = datetime(1980, 1, 1)
    return workbook


def add_sheet(
    workbook: Workbook, name: str, rows: Iterable[list[Cell]], widths: list[int], top: int = 1
) -> Worksheet:
    """A sheet whose header is in row `top`. Text wraps in the wide columns."""
    sheet: Worksheet = workbook.create_sheet(name)
    wrapped = Alignment(wrap_text=True)
    for column, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(column)].width = width
    for number, row in enumerate(rows, top):
        for column, value in enumerate(row, 1):
            if value is None or value == "":
                continue
            cell = sheet.cell(number, column, value)
            if isinstance(value, str) and cell.data_type != "s":
                # openpyxl took it for a formula or an error. The prefix outlasts an edit.
                cell.data_type, cell.quotePrefix = "s", True
            if widths[column - 1] >= 30:
                cell.alignment = wrapped
            if number == top:
                cell.font = Font(name="Calibri", size=11, bold=True)
    return sheet


def save(workbook: Workbook) -> bytes:
    """The .xlsx file. `Workbook.save` would put the time in it."""
    file = io.BytesIO()
    ExcelWriter(workbook, ZipFile(file, "w")).save()
    with ZipFile(file) as archive:
        return pack({name: archive.read(name) for name in archive.namelist()})
