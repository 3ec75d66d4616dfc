"""The files that a host serves to the browser, by name."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from svm_lab.drawing import palette
from svm_lab.locations import BROWSER

HEAD_SCRIPTS = [BROWSER / name for name in ["loading.js", "clipboard.js"]]  # these are no modules


def assets() -> dict[str, bytes]:
    look: dict[str, Any] = {
        "light": palette.LIGHT,
        "dark": palette.DARK,
        "styles": {role: asdict(style) for role, style in palette.STYLES.items()},
        "outlines": palette.MARKER_OUTLINES,
        "referenceWidth": palette.REFERENCE_WIDTH,
    }
    css = "".join((BROWSER / name).read_text("utf-8") for name in ["components.css", "lessons.css"])
    served = {
        file.name: file.read_bytes() for file in BROWSER.glob("*.js") if file not in HEAD_SCRIPTS
    }
    index = "".join(f'export * as "{Path(name).stem}" from "./{name}";' for name in sorted(served))
    looks = f"export const palette = {json.dumps(look)}, css = {json.dumps(css)};"
    return served | {"modules.js": index.encode(), "palette.js": looks.encode()}
