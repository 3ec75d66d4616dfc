"""The part of a site that is not ours: Pyodide, the wheels and a font, trimmed and compiled."""

import gzip
import hashlib
import io
import re
import shutil
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

from svm_core import InvalidInput
from svm_lab.site import downloads
from svm_lab.site.downloads import FONT, PINS, PYODIDE, WHEELS

COMPILER = Path(__file__).with_name("compile.js")

# What no page imports. `test_site_runtime.py` runs every question without it.
UNUSED_STANDARD = re.compile(
    r"(_pyrepl|_pydatetime|_pyio|bdb|cProfile|cmd|compileall|configparser|ctypes/macholib|dbm"
    r"|difflib|doctest|filecmp|fileinput|ftplib|imaplib|mailbox|modulefinder|multiprocessing|netrc"
    r"|optparse|pdb|pickletools|plistlib|poplib|profile|pstats|pyclbr|pydoc|shelve|smtplib"
    r"|socketserver|sqlite3|statistics|tabnanny|tarfile|timeit|tomllib|trace|unittest|wave|wsgiref"
    r"|xmlrpc|xml/dom|zipapp|zoneinfo|http/(server|cookie\w+)"
    r"|encodings/(?!__init__|aliases|ascii|cp437|idna|latin_1|utf_|\w*unicode_escape)\w+)(/|\.py)"
)
UNUSED_IN_WHEELS = re.compile(
    r"\.(pyi|pxd|pyx|h|c|a|ini|pc|typed|yaml|md|build)$|(^|/)(tests|conftest\.py)(/|$)"
    r"|\.dist-info/(?!METADATA)|LICENSE|^contourpy/util/|^segno/(cli|helpers)"
    r"|^mdit_py_plugins/(?!__init__|dollarmath|utils)"
    r"|^numpy/(f2py|testing|fft|_pyinstaller|random/_examples|linalg/lapack_lite)"
    r"|^numpy/_core/(_simd|_(?!multiarray_)\w+_tests)\."
)
LICENCE = re.compile(r"(^|/)(\w+_)?(LICEN[SC]E|COPYING)[^/]*$")


def files(cache: Path, tell: Callable[[str], object]) -> dict[str, bytes]:
    """By their paths, under runtime/ and licences/. A full cache needs no network and no node."""
    cache.mkdir(parents=True, exist_ok=True)
    for pin in PINS:
        if not (cache / pin.file).exists():
            tell(f"Fetching {pin.name} {pin.version}")
        downloads.fetch(pin, cache)
    recipe = repr((PINS, UNUSED_STANDARD.pattern, UNUSED_IN_WHEELS.pattern, COMPILER.read_text()))
    compiled = cache / f"compiled-{hashlib.sha256(recipe.encode()).hexdigest()[:12]}.zip"
    pyodide = _from_npm(cache / PYODIDE.file, r"pyodide\.(asm\.)?(mjs|wasm)$|\.zip$|lock\.json$")
    font = _from_npm(cache / FONT.file, r"LICENSE|WOFF2/VF/\w+-Upright\.ttf")
    wheels = {pin.name: dict(_members((cache / pin.file).read_bytes())) for pin in WHEELS}
    if not compiled.exists():
        tell("Compiling Python for the browser")
        _compile(pyodide, wheels.values(), compiled)
    try:
        bytecode = dict(_members(compiled.read_bytes()))
    except zipfile.BadZipFile:
        raise InvalidInput(f"{compiled} is damaged. Delete it, and run this again.") from None
    return {
        # Hosts give .mjs and .wasm wrong types, and many compress nothing.
        "runtime/pyodide.js": pyodide["pyodide.mjs"],
        "runtime/pyodide.asm.js": pyodide["pyodide.asm.mjs"],
        "runtime/wasm.bin": packed(pyodide["pyodide.asm.wasm"]),
        "runtime/standard.bin": packed(bytecode["standard.zip"]),
        "runtime/packages.bin": packed(bytecode["packages.zip"]),
        "runtime/sans.woff2": font["SourceSans3VF-Upright.ttf.woff2"],
        "licences/source-sans.txt": font["LICENSE.md"],
        **{f"licences/{n}.txt": text for n, each in wheels.items() if (text := _licences(each))},
    }


def packed(content: bytes) -> bytes:
    """The same content always gives the same bytes, and so the same address."""
    return gzip.compress(content, compresslevel=6, mtime=0)


def zipped(members: Mapping[str, bytes]) -> bytes:
    """Not compressed: `packed` does better on the whole."""
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name in sorted(members):
            archive.writestr(zipfile.ZipInfo(name), members[name])
    return content.getvalue()


def _members(archive: bytes) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        yield from ((name, opened.read(name)) for name in opened.namelist() if name[-1] != "/")


def _from_npm(package: Path, wanted: str) -> dict[str, bytes]:
    with tarfile.open(package) as archive:
        return {
            Path(member.name).name: file.read()
            for member in archive
            if re.search(wanted, member.name) and (file := archive.extractfile(member))
        }


def _licences(wheel: Mapping[str, bytes]) -> bytes:
    found = [name for name in wheel if LICENCE.search(name)]
    return b"\n\n".join(b"==== %s ====\n\n%s" % (name.encode(), wheel[name]) for name in found)


def _compile(
    pyodide: Mapping[str, bytes], wheels: Iterable[Mapping[str, bytes]], target: Path
) -> None:
    """Only Pyodide's own Python can write its bytecode. A browser would take seconds to."""
    standard = _members(pyodide["python_stdlib.zip"])
    packages = (member for wheel in wheels for member in wheel.items())
    inputs = {
        **pyodide,
        "standard.zip": zipped({n: c for n, c in standard if not UNUSED_STANDARD.match(n)}),
        "packages.zip": zipped({n: c for n, c in packages if not UNUSED_IN_WHEELS.search(n)}),
        "compile.mjs": COMPILER.read_bytes(),
        "node_modules/ws/index.js": b"",  # under node Pyodide imports it, for sockets
    }
    with tempfile.TemporaryDirectory(dir=target.parent) as name:
        for path, content in inputs.items():
            (file := Path(name, path)).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        command = [downloads.tool("node"), str(Path(name, "compile.mjs"))]
        downloads.run(command, "Could not run Pyodide, which needs Node.js 18 or newer")
        made = {each: Path(name, each).read_bytes() for each in ("standard.zip", "packages.zip")}
        (draft := Path(name, "draft")).write_bytes(zipped(made))
        shutil.move(draft, target)
