"""Your data: load a table, prepare it, tune a machine, and evaluate it."""

from svm_lab.drawing.wording import shortened
from svm_lab.plane.blocks import Blocks, Heading, Host, Words
from svm_lab.plane.board import OWN
from svm_lab.topics.study import judging, loading, remarks, tuning
from svm_lab.topics.study.sources import SOURCES
from svm_lab.topics.study.state import StudyBoard

LATER_STEPS = {"prepare": tuning.prepare, "tune": tuning.tune, "evaluate": judging.evaluate}
STEPS = {name: f"{k} · {name.title()}" for k, name in enumerate(["load", *LATER_STEPS], start=1)}


def show(state: StudyBoard, host: Host) -> Blocks:
    yield Heading("Your data", STEPS)
    if state.step == "load":
        yield from loading.show(state, host)
        return
    if loading.lacks_files(state, host):
        yield from loading.uploads(state, host)
    if not (study := (yield from loading.ready(state, host))):
        return
    is_own = state.source == OWN
    parts = [
        shortened(host.file("training").name if is_own else SOURCES[state.source].title, 30),
        f"predicting {shortened(study.training.label, 30)}",
        f"scaling: {state.scaling}",
        *[f"gaps: {state.filling}"] * any(study.gaps),
        f"seed {state.seed}",
        *[remarks.on_training(study)] * (len(study.training) < study.available),
    ]
    yield Words(" · ".join(parts), "strong")
    origin = f"{'; '.join(parts)}." + ("" if is_own else f" {SOURCES[state.source].about}")
    yield from LATER_STEPS[state.step](state, host, study, origin)
