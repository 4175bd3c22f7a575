"""A report's sentences and tables, for the terminal."""

import textwrap
from collections.abc import Iterable
from typing import TYPE_CHECKING

from vocabgen.cli.terminal import show, show_table

if TYPE_CHECKING:
    from vocabgen.reports.tables import Table

WIDTH = 88


def show_sentences(sentences: Iterable[str]) -> None:
    for sentence in sentences:
        lines = textwrap.fill(sentence, WIDTH, initial_indent="- ", subsequent_indent="  ")
        show(lines.replace("\N{NO-BREAK SPACE}", " "))


def show_tables(tables: Iterable["Table"]) -> None:
    for table in tables:
        show(f"\n{table.caption}")
        show_table([table.headings, *table.rows])
        if table.note:
            show(textwrap.fill(table.note, WIDTH))
