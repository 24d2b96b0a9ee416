"""Tables for a terminal or a spreadsheet, in which people's text stays text."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from rivercross.puzzle.names import CONTROL


def plain(text: str) -> str:
    """The text with control characters written out, so that they control nothing."""
    if text.isprintable():
        return text
    return CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def aligned(
    header: Sequence[str], rows: Iterable[Sequence[str]], width: int | None = None
) -> Iterator[str]:
    """Columns lined up by display width. Cells wrap if a line would be wider than `width`."""
    columns = [list(map(plain, column)) for column in zip(header, *rows, strict=True)]
    sizes = [list(map(len if "".join(c).isascii() else _cell_len, c)) for c in columns]
    widest = list(map(max, sizes))
    if width is not None and sum(widest) + 2 * (len(widest) - 1) > width >= 8 * len(widest):
        return _wrapped(columns, width)
    padded = [
        [cell + " " * (most - size) for cell, size in zip(column, column_sizes, strict=True)]
        for column, column_sizes, most in zip(columns, sizes, widest, strict=True)
    ]
    return map(str.rstrip, map("  ".join, zip(*padded, strict=True)))


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return output.getvalue()


def _inert(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    return "'" * cell.startswith(("=", "+", "-", "@")) + plain(cell)


def _cell_len(text: str) -> int:
    from rich.cells import cell_len

    return cell_len(text)


def _wrapped(columns: list[list[str]], width: int) -> Iterator[str]:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False, show_header=False)
    for _ in columns:
        table.add_column(overflow="fold")
    for row in zip(*columns, strict=True):
        table.add_row(*map(Text, row))
    lines = Console(width=width).render_lines(table, pad=False)
    return ("".join(segment.text for segment in line).rstrip() for line in lines)
