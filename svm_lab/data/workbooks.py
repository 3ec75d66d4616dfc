"""The lines of one sheet of an xlsx workbook, as openpyxl reads them."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from svm_core import InvalidInput
from svm_lab.data import grids
from svm_lab.data.grids import Line
from svm_lab.data.text import quoted

MAX_UNPACKED = 100_000_000
_EMPTY_RESULT = re.compile(rb"</f>(<v ?/>|<v></v>)?</c>")


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def sheet_names(content: bytes) -> list[str]:
    with _opened(content) as book:
        return [sheet.title for sheet in book.worksheets]


def lines_of(content: bytes, name: str | None = None) -> tuple[list[Line], str, list[str]]:
    """Of the sheet with this name or number, or else of the first visible one with a table.
    Also its name, and those of all.
    """
    with _opened(content) as book:
        names = [sheet.title for sheet in book.worksheets]
        name = ({str(k): n for k, n in enumerate(names, 1)} | {n: n for n in names}).get(
            name or "", name
        )
        if name is not None and name not in names:
            listed = ", ".join(map(quoted, names[:30]))
            raise InvalidInput(f"It has no sheet {quoted(name)}. It has {listed}.")
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in visible if name is None else [book[name]]:
            rows = ([*map(_text, row)] for row in _rows(sheet, values_only=True))
            lines, _ = grids.filled(enumerate(rows, start=1))
            if name or (len(lines) > 1 and max(len(cells) for _, cells in lines) > 1):
                _require_results(content, sheet)
                return lines, sheet.title, names
    raise InvalidInput("No sheet of it holds a table.")


@contextmanager
def _opened(content: bytes, with_formulas: bool = False) -> Iterator[Any]:
    import openpyxl  # slow to load, and rarely needed

    try:
        parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED:
            raise InvalidInput(
                f"It unpacks to more than {MAX_UNPACKED // 10**6} MB. Save it as CSV."
            )
        yield openpyxl.load_workbook(
            io.BytesIO(content), read_only=True, data_only=not with_formulas
        )
    except InvalidInput:
        raise
    except Exception as error:  # openpyxl lets through whatever zipfile and the XML parser raise
        raise InvalidInput(
            "It is not a whole xlsx workbook. Save it again as xlsx or CSV."
        ) from error


def _rows(sheet: Any, values_only: bool = False) -> Any:
    sheet.reset_dimensions()  # a file's own claim can be wrong, or vast
    return sheet.iter_rows(values_only=values_only)


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    return "" if value is None else str(value).removesuffix(" 00:00:00")


def _require_results(content: bytes, sheet: Any) -> None:
    """A program that writes formulas without working them out leaves cells that look like gaps.
    To tell takes a second reading, which a workbook is spared if no result in it is empty.
    """
    archive = zipfile.ZipFile(io.BytesIO(content))
    if not any(_EMPTY_RESULT.search(archive.read(n)) for n in archive.namelist() if "sheet" in n):
        return
    with _opened(content, with_formulas=True) as book:
        for rows in zip(_rows(sheet), _rows(book[sheet.title]), strict=True):
            for result, source in zip(*rows, strict=True):
                # A result that is the empty text has the type "str".
                if source.data_type == "f" and result.value is None and result.data_type != "str":
                    raise InvalidInput(
                        f"Line {source.row}: the formula in {source.coordinate} has no saved "
                        "value. Open the workbook in a spreadsheet program, and save it from there."
                    )
