"""A user's bytes as text."""

from charset_normalizer import from_bytes

from svm_core import InvalidInput

MAX_BYTES = 20_000_000
ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # in order of preference: almost anything is valid cp1252


def require_small(size: int, most: int = MAX_BYTES) -> None:
    if size > most:
        raise InvalidInput(f"It is larger than {most // 10**6} MB.")


def decode(content: bytes) -> str:
    readings = from_bytes(content, cp_isolation=ENCODINGS, threshold=100)
    match = min(readings, key=lambda each: ENCODINGS.index(each.encoding), default=None)
    if match is None or "\0" in (text := str(match)):
        raise InvalidInput("It is not text. Save it as CSV in UTF-8, or as xlsx.")
    return text


def quoted(text: str) -> str:
    """A user's text, short enough for a message."""
    shown = "".join(c if c.isprintable() else " " for c in text[:40])
    return f"“{shown}{'…' * (len(text) > 40)}”"
