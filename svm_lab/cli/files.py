"""Reading and writing the files that a command names."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from svm_core import InvalidInput
from svm_lab.data import text

MAX_BYTES = 200_000_000
Read = TypeVar("Read")


def read_bytes(path: Path, reader: Callable[[bytes], Read], most: int = MAX_BYTES) -> Read:
    """Any complaint names the file."""
    try:
        with path.open("rb") as file:
            content = file.read(most + 1)
        text.require_small(len(content), most)
        return reader(content)
    except OSError as error:
        raise InvalidInput(f"Cannot read {path}: {error.strerror}.") from error
    except InvalidInput as error:
        raise InvalidInput(f"{path}: {error}") from error


def read_text(path: Path, reader: Callable[[str], Read]) -> Read:
    return read_bytes(path, lambda content: reader(text.decode(content)))


def require_writable(output: Path, *inputs: Path) -> None:
    """Before any long work, and so that a slip in the order of the files destroys none."""
    if any(output.exists() and each.exists() and output.samefile(each) for each in inputs):
        raise InvalidInput(f"{output} is both an input and the output.")
    if output.is_dir() or not output.parent.is_dir():
        raise InvalidInput(f"Cannot write {output}: it is a folder, or its folder does not exist.")


def write_atomically(path: Path, content: bytes) -> None:
    """A failure leaves the old file whole, and no half-written one for `make` to trust."""
    try:
        if path.exists() and not path.is_file():  # such as /dev/stdout, which must not be replaced
            path.write_bytes(content)
            return
        target = path.resolve()
        draft = target.with_name(f".svm-lab-{os.getpid()}.tmp")
        try:
            draft.write_bytes(content)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InvalidInput(f"Cannot write {path}: {error.strerror}.") from error
