"""Hands over a file that this very run has made.

`st.download_button` would give that of the run before, without whatever was typed just now.
"""

import base64
import secrets

from svm_lab.ui import component


def save(content: bytes, name: str, media_type: str) -> None:
    file = {"name": name, "type": media_type, "content": base64.b64encode(content).decode()}
    component.mount("saver", data=file | {"id": secrets.token_hex(8)})
