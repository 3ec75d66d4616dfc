"""SVM Lab. Run it with `svm-lab`, or with `streamlit run app.py`."""

import streamlit as st

from svm_lab.ui import frame, server

PAGES = {
    "Playground": "pages/playground.py",
    "Compare": "pages/compare.py",
    "Gallery": "pages/gallery.py",
}


def main() -> None:
    frame.set_up()
    pages = [st.Page(path, title=title) for title, path in PAGES.items()]
    st.navigation(pages, position="top").run()


app = st.App(main, routes=server.routes(), lifespan=server.lifespan)
