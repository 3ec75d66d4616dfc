"""SVM Lab. Run it with `svm-lab`, or with `streamlit run app.py`."""

import streamlit as st

from svm_lab.ui import frame, server

PAGES = {  # each title, in lower case, names a file in pages/
    "": ["Playground", "Compare", "Gallery"],
    "Learn": ["Margin", "Slack", "Kernels", "Generalisation", "Solver", "Exercises"],
}


def main() -> None:
    frame.set_up()
    pages = {
        group: [st.Page(f"pages/{title.lower()}.py", title=title) for title in titles]
        for group, titles in PAGES.items()
    }
    st.navigation(pages, position="top").run()


app = st.App(main, routes=server.routes(), lifespan=server.lifespan)
