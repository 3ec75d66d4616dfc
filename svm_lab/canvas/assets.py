"""The files that a host serves to the browser, by name. Each is made when it is first asked for."""

import json
import posixpath
import re
from collections.abc import Callable
from dataclasses import asdict
from functools import cache, partial

import msgspec

from svm_lab.documents.topics import KIND_OF, STEPS
from svm_lab.drawing import palette
from svm_lab.locations import BROWSER
from svm_lab.plane.lesson import Lesson
from svm_lab.plane.scene import DECIMALS, MAX_COORDINATE, MAX_LABELS, MAX_TEXT, Data

LOST_SCRIPT, CLIPBOARD_SCRIPT = BROWSER / "lost.js", BROWSER / "clipboard.js"
HEAD_SCRIPTS = [LOST_SCRIPT, CLIPBOARD_SCRIPT, BROWSER / "loading.js"]  # these are no modules
_MODULES = sorted(set(BROWSER.glob("*.js")) - set(HEAD_SCRIPTS))


def _index() -> bytes:
    return "".join(f'export * as "{file.stem}" from "./{file.name}";' for file in _MODULES).encode()


def _constants() -> bytes:
    """Their types are in `constants.d.ts`."""
    constants = {
        "palette": {
            "light": palette.LIGHT,
            "dark": palette.DARK,
            "styles": {role: asdict(style) for role, style in palette.STYLES.items()},
            "outlines": palette.MARKER_OUTLINES,
            "referenceWidth": palette.REFERENCE_WIDTH,
        },
        "css": "".join(file.read_text("utf-8") for file in sorted(BROWSER.glob("*.css"))),
        "sceneRules": {
            "emptyData": msgspec.to_builtins(Data()),
            "maxCoordinate": MAX_COORDINATE,
            "decimals": DECIMALS,
            "maxLabels": MAX_LABELS,
            "maxText": MAX_TEXT,
        },
    }
    return "".join(f"export const {k} = {json.dumps(v)};" for k, v in constants.items()).encode()


def _outline(lesson: type[Lesson]) -> bytes:
    from svm_lab.canvas.lessons import outline  # no other page waits for its libraries

    return outline(lesson)


_MAKERS: dict[str, Callable[[], bytes]] = {
    **{file.name: file.read_bytes for file in [*_MODULES, BROWSER / "maths.woff2"]},
    **{f"{KIND_OF[lesson]}.json": partial(_outline, lesson) for lesson in STEPS},
    "modules.js": _index,
    "constants.js": _constants,
}
ASSETS = {name: cache(make) for name, make in _MAKERS.items()}


def imported(read: Callable[[str], bytes], *entries: str) -> list[str]:
    """The modules that some need, with those."""
    found = list(entries)
    for name in found:
        for path in re.findall(
            r'^(?:import .*|}) from "(.+?)";', read(name).decode(), re.MULTILINE
        ):
            if (other := posixpath.normpath(f"{name}/../{path}")) not in found:
                found.append(other)
    return found
