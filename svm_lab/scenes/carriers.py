"""The things that carry a Document: links, scene files and exported figures."""

import json
import re
from urllib.parse import parse_qs, urlsplit

from svm_lab.scenes import document
from svm_lab.scenes.document import BadDocument, State

LINK_PARAMETER = "scene"
MAX_FILE_BYTES = 30_000_000  # the largest export, 25 panels of 2,000 points as SVG, is below this

# How each kind of figure begins, and what is among the last bytes of a whole one.
FIGURES = {b"%PDF": b"%%EOF", b"\x89PNG": b"IEND", b"<?xml": b"</svg>", b"<svg": b"</svg>"}


def keywords(state: State) -> str:
    """The text for a figure's metadata. It is ASCII, so a byte search finds it in any format."""
    return f"svm-lab:{document.to_token(state)}:end"


def from_link(link: str) -> State:
    try:
        [token] = parse_qs(urlsplit(link.strip()).query)[LINK_PARAMETER]
    except (KeyError, ValueError) as error:
        raise BadDocument(f"It has no single “?{LINK_PARAMETER}=” part.") from error
    return document.from_token(token)


def from_file(content: bytes) -> State:
    """A scene file, or a figure that SVM Lab exported."""
    if len(content) > MAX_FILE_BYTES:
        raise BadDocument(f"It is larger than {MAX_FILE_BYTES // 10**6} MB.")
    for beginning, ending in FIGURES.items():
        if content.removeprefix(b"\xef\xbb\xbf").startswith(beginning):
            if ending not in content[-1024:]:
                raise BadDocument("The figure has been cut short.")
            return _from_figure(content)
    text = content.decode(json.detect_encoding(content), errors="replace").strip()
    if not text.startswith("{"):
        raise BadDocument("It is neither a scene file nor a PDF, SVG or PNG figure.")
    if "\ufffd" in text:
        raise BadDocument("It is not Unicode text. Save it as UTF-8.")
    return document.from_json(text)


def _from_figure(content: bytes) -> State:
    found = re.search(rb"svm-lab:([0-9]+\.[\w-]*+):end", content)
    if not found:
        raise BadDocument(
            "This figure holds no scene. It is a question version, it is not from SVM Lab, "
            "or another program has removed its metadata."
        )
    return document.from_token(found[1].decode(), longest=document.MAX_BYTES)
