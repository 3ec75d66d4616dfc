"""Write homework that can be graded: for print, Moodle or Canvas, with its key."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

from threadpoolctl import threadpool_limits

from svm_core import InvalidInput
from svm_lab.cli.files import read_bytes, require_writable, write_atomically
from svm_lab.data import rosters
from svm_lab.drawing.wording import counted
from svm_lab.plane.progress import heard_by
from svm_lab.topics.exercises.catalogue import TOPICS
from svm_lab.topics.exercises.homework import files
from svm_lab.topics.exercises.homework.files import FORMATS
from svm_lab.topics.exercises.homework.variants import MOST_VARIANTS, Homework, new_secret

USUAL_VARIANTS = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    suffixes = ", ".join(f"{each.suffix} for {name}" for name, each in FORMATS.items())
    add("-o", "--output", type=Path, metavar="OUT", required=True, help=suffixes)
    add("--format", choices=FORMATS, required=True)
    add("--topics", metavar="A,B", help=f"of {', '.join(TOPICS)}; default: all")
    add(
        "--variants",
        type=int,
        metavar="N",
        help=f"up to {MOST_VARIANTS}; default: one for each name, or else {USUAL_VARIANTS}",
    )
    add("--secret", metavar="WORD", help="gives the same homework again; default: a random one")
    add("--roster", type=Path, metavar="FILE", help="names, one to a line or in a column “Name”")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    out, suffix = options.output, FORMATS[options.format].suffix
    if out.suffix.lower() not in ("", suffix):
        raise InvalidInput(f"The {options.format} format is a {suffix} file, so name OUT that way.")
    require_writable(out, *filter(None, [options.roster]))
    key = out.with_name(f"{out.stem}-{files.KEY}")
    if options.format in ("moodle", "qti"):
        require_writable(key, *filter(None, [options.roster]))
    homework = _homework(options)
    with threadpool_limits(1), heard_by(_tenths()):
        content, apart = files.written(homework, options.format)
    if apart:
        write_atomically(key, apart)
    write_atomically(out, content)
    made = f"{counted(homework.variants, 'variant')} of {counted(len(homework.topics), 'kind')}"
    whose = rosters.whose(homework.names)
    print(
        f"Wrote {out}: {made}{whose}.", f"The key, with the secret, is in {key if apart else out}."
    )


def _homework(options: argparse.Namespace) -> Homework:
    typed = TOPICS if options.topics is None else options.topics.replace(",", " ").lower().split()
    if unknown := [name for name in typed if name not in TOPICS]:
        raise InvalidInput(f"There is no kind {unknown[0]}. Choose from {', '.join(TOPICS)}.")
    names = read_bytes(options.roster, rosters.names, rosters.MAX_BYTES) if options.roster else []
    return Homework(
        list(dict.fromkeys(typed)),
        (len(names) or USUAL_VARIANTS) if options.variants is None else options.variants,
        new_secret() if options.secret is None else options.secret,
        names,
        "".join(filter(str.isprintable, options.output.stem)).strip() or Homework.title,
    )


def _tenths() -> Callable[[float], None]:
    told = 0

    def tell(share: float) -> None:
        nonlocal told
        if int(10 * share) > told:
            told = int(10 * share)
            print(f"{10 * told}%", end="\n" if told == 10 else " ", file=sys.stderr, flush=True)

    return tell
