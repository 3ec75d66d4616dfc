"""“Ask the room”. The browser talks to the room by itself, so nothing here reruns."""

import json

from svm_lab.documents import document
from svm_lab.documents.topics import State
from svm_lab.shell import component


def show(state: State) -> None:
    stored = json.loads(document.to_json(state))
    component.mount("asker", key="asker", data=stored, width="content")
