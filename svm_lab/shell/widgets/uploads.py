"""A user's file. It stays in their session, also when its widget leaves the screen."""

from dataclasses import dataclass

import streamlit as st

from svm_lab.data.text import MAX_BYTES

QUICK_BYTES = 300_000  # reading more is a heavy job
PRIVACY = "Files stay in this server's memory, for you alone, until you leave."


@dataclass(frozen=True, eq=False)
class File:
    name: str
    content: bytes


def kept(name: str, label: str) -> File | None:
    """The file so far; or, if there is none, a place to upload it."""
    files: dict[str, File] = st.session_state.setdefault("uploads", {})
    key = f"file {name}"

    def keep() -> None:
        if upload := st.session_state[key]:
            files[name] = File(upload.name, upload.getvalue())

    def forget() -> None:
        files.pop(name, None)

    if name in files:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(f"{name.capitalize()}: {files[name].name}", width="stretch")
            st.button("Remove", key=f"remove {name}", on_click=forget)
    else:
        st.file_uploader(label, key=key, max_upload_size=MAX_BYTES // 10**6, on_change=keep)
    return files.get(name)
