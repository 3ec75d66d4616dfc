"""Mounts one of the modules in `browser/` as a Streamlit component."""

from typing import Any

import streamlit as st

from svm_lab.ui.server import PREFIX

# Inline code is sent again with every update, so it only imports the module, which is sent once.
_LOADER = """export default async (component) =>
  (await import(new URL("{prefix}/{module}.js", location.href))).default(component);
"""


def mount(module: str, **arguments: Any) -> Any:
    loader = _LOADER.format(prefix=PREFIX, module=module)
    return st.components.v2.component(f"svm_lab_{module}", js=loader)(**arguments)
