"""What a user may say about a table. These words are stored in Documents."""

import re
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from svm_core import InvalidInput

Role: TypeAlias = Literal["number", "category", "ignore"]
Task: TypeAlias = Literal["classes", "quantity"]
Scaling: TypeAlias = Literal["[−1, 1]", "[0, 1]", "unit variance", "none"]
Filling: TypeAlias = Literal["median", "mean"]
Separator: TypeAlias = Literal["comma", "semicolon", "tab", "bar", "space"]

SEPARATORS: dict[Separator, str] = {
    "comma": ",",
    "semicolon": ";",
    "tab": "\t",
    "bar": "|",
    "space": " ",
}
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Windows-1252",
    "cp1250": "Central European (1250)",
    "cp1251": "Cyrillic (1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek (1253)",
    "cp1254": "Turkish (1254)",
    "cp1255": "Hebrew (1255)",
    "cp1256": "Arabic (1256)",
    "cp1257": "Baltic (1257)",
    "cp1258": "Vietnamese (1258)",
    "cp874": "Thai (874)",
    "gb18030": "Chinese (GB)",
    "big5": "Chinese (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (949)",
    "mac-roman": "Mac Roman",
}
LAST_HEADER_LINE = 1_000
MOST_SKIPPED = 200


class Reading(Struct, frozen=True):
    """How a file is to be read. A header is on a line, or is the table's first row or absent."""

    separator: Literal["guess"] | Separator = "guess"
    header: Literal["guess", "yes", "no"] | Annotated[int, Meta(ge=1, le=LAST_HEADER_LINE)] = (
        "guess"
    )
    mark: Literal["guess", "point", "comma"] = "guess"
    encoding: Annotated[str, Meta(pattern=f"^(guess|{'|'.join(ENCODINGS)})$")] = "guess"
    sheet: Annotated[str, Meta(max_length=200)] | None = None
    keeps_totals: bool = False
    skipped: Annotated[tuple[int, ...], Meta(max_length=MOST_SKIPPED)] = ()  # lines


GUESSED = Reading()


def lines_named(typed: str) -> tuple[int, ...]:
    """Such as "2, 5-7"."""
    lines: set[int] = set()
    for part in re.findall(r"[^\s,;]+", re.sub(r" ?[-–] ?", "-", typed)):
        span = re.fullmatch(r"([1-9][0-9]{0,6})(?:-([1-9][0-9]{0,6}))?", part)
        if not (span and (named := range(int(span[1]), int(span[2] or span[1]) + 1))):
            raise InvalidInput("Name the lines by their numbers, such as 2, 5-7.")
        lines.update(named[: MOST_SKIPPED + 1])
        if len(lines) > MOST_SKIPPED:
            raise InvalidInput(f"At most {MOST_SKIPPED} lines can be left out by their numbers.")
    return tuple(sorted(lines))
