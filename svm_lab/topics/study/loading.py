"""Step 1: choose or upload a table, see what was understood, and correct it."""

from collections.abc import Generator
from functools import partial

from svm_core import InvalidInput
from svm_lab.data import datasets
from svm_lab.data.choices import Role, Task
from svm_lab.data.numerals import Mark
from svm_lab.data.tables import Table
from svm_lab.data.text import quoted
from svm_lab.drawing.wording import counted
from svm_lab.plane.blocks import (
    QUICK_BYTES,
    Block,
    Blocks,
    Button,
    Choice,
    Host,
    Number,
    Roles,
    Row,
    Upload,
    Words,
    titled,
)
from svm_lab.plane.board import OWN
from svm_lab.topics.study import remarks
from svm_lab.topics.study.sources import SOURCES, Tables, read_tables
from svm_lab.topics.study.state import SEEDS, StudyBoard
from svm_lab.topics.study.study import MOST_TRAINING_ROWS, Study

TITLES = {name: source.title for name, source in SOURCES.items()} | {OWN: "Your own file"}
TASKS = {"classes": "Classes", "quantity": "A quantity"}
HEADERS = {"guess": None, "yes": True, "no": False}
MARKS: dict[str, Mark | None] = {"guess": None, "point": ".", "comma": ","}


def show(state: StudyBoard, host: Host) -> Blocks:
    yield Choice("Data", "source", TITLES, "pills")
    if state.source == OWN:
        yield from uploads(state, host)
        header = Choice("Header row", "header", titled(HEADERS))
        yield Row([header, Choice("Decimal mark", "mark", titled(MARKS))], minor=True)
    else:
        yield Words(SOURCES[state.source].about, "remark")
    table, test_table, _ = tables = _tables(state, host)
    label, task, roles = _understanding(state, tables)
    predict = Choice(
        "Predict",
        "label",
        titled(roles),
        "list",
        value=label,
        sets=lambda name: {"label": name, "task": None},
    )
    kind = Choice("As", "task", TASKS, value=task, sets=lambda task: {"label": label, "task": task})
    yield Row([predict, kind])
    yield Words(
        (remarks.on_classes if task == "classes" else remarks.on_values)(table[label]), "plain"
    )
    yield from _columns(state, host, table, label, roles)
    if not (study := (yield from ready(state, host))):
        return
    seed = Number(f"Seed of the {'folds' if test_table else 'split'}", "seed", SEEDS, whole=True)
    sizes = f"{remarks.on_training(study)} and {counted(len(study.test), 'test row')}."
    yield Row([seed, Words(sizes)])
    notes = [*table.notes, *(test_table.notes if test_table else ())]
    notes += [*study.training.notes, *study.test.notes]
    yield Words("\n".join(dict.fromkeys(notes)), "plain")


def lacks_files(state: StudyBoard, host: Host) -> bool:
    needed = {"training", "test"} if state.has_test_file else {"training"}
    return state.source == OWN and not needed <= set(host.files)


def uploads(state: StudyBoard, host: Host) -> Blocks:
    yield Upload("training", "Training file: CSV, TSV, xlsx or SVM-light text")
    is_awaited = state.has_test_file and "test" not in host.files
    about = "as these settings had one" if is_awaited else "if you have one"
    yield Upload("test", f"Test file, {about}", flag="has_test_file", minor=not is_awaited)
    if is_awaited:
        yield Button("Do without a test file", {"has_test_file": False})


def ready(state: StudyBoard, host: Host) -> Generator[Block, None, Study | None]:
    """None until the user agrees to a sample, if there must be one."""
    tables = _tables(state, host)
    label, task, roles = _understanding(state, tables)
    if absent := sorted({state.label or label, *dict(state.roles)} - set(roles)):
        said = f"This table has no column {quoted(absent[0])}, so what was set for it is not used."
        yield Words(said, "remark")
    inputs = tables.training, label, task, tuple(roles.items()), state.seed
    split = partial(_study, tables, label, task, roles, state.seed)
    study = host.result("Splitting", inputs, split, quick=True)
    if study.available <= MOST_TRAINING_ROWS or state.may_sample:
        return study
    said = f"Training takes at most {MOST_TRAINING_ROWS:,} rows, and here are {study.available:,}."
    yield Words(said, "notice")
    yield Button("Use a stratified sample", {"may_sample": True})
    return None


def _study(tables: Tables, label: str, task: Task, roles: dict[str, Role], seed: int) -> Study:
    data = datasets.build(tables.training, label, task, roles)
    try:
        test = datasets.build_test(tables.test, tables.training, data) if tables.test else None
    except InvalidInput as error:
        raise InvalidInput(f"The test file does not fit. {error}") from error
    return Study.of(data, test, seed)


def _tables(state: StudyBoard, host: Host) -> Tables:
    if state.source == OWN:
        has_test = state.has_test_file or "test" in host.files
        files = tuple(map(host.file, ["training", "test"][: 1 + has_test]))
        named = [(file.name, file.content) for file in files]
    else:
        files, named = (), [(state.source, SOURCES[state.source].content())]
    read = partial(read_tables, named, HEADERS[state.header], MARKS[state.mark])
    inputs = state.source, files, state.header, state.mark
    is_small = sum(len(content) for _, content in named) < QUICK_BYTES
    return host.result("Reading", inputs, read, quick=is_small)


def _understanding(state: StudyBoard, tables: Tables) -> tuple[str, Task, dict[str, Role]]:
    """The label, the task and every column's role: as guessed, unless the user has said."""
    (table, _, usual), said = tables, dict(state.roles)
    label = state.label if state.label and state.label in usual else table.usual_label
    task = state.task if state.label in (label, None) else None
    roles = {name: said.get(name, role) for name, role in usual.items()}
    return label, task or datasets.usual_task(table[label]), roles


def _summary(table: Table) -> dict[str, tuple[int, str]]:
    return {each.name: (int(each.gaps.sum()), remarks.on_values(each)) for each in table.columns}


def _columns(
    state: StudyBoard, host: Host, table: Table, label: str, roles: dict[str, Role]
) -> Blocks:
    if table.wide is not None:
        rows, width = counted(len(table.lines), "sparse row"), table.wide.shape[1]
        yield Words(f"{rows}, with feature indices up to {width - 1:,}.", beside=True)
        return
    summary = host.result("Summarising", table, partial(_summary, table), quick=True)
    yield Roles(
        f"{counted(len(table.lines), 'row')}. Double-click a role to change it.",
        "roles",
        [(name, role, *summary[name]) for name, role in roles.items() if name != label],
        sets=lambda changed: {"roles": tuple((dict(state.roles) | changed).items())},
    )
