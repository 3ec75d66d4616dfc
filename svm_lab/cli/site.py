"""Write the lab as static files, for any web host. The solver runs in students' browsers."""

import argparse
import sys
from pathlib import Path

from threadpoolctl import threadpool_limits

from svm_core import InvalidInput
from svm_lab.site import folder

USUAL_CACHE = "~/.cache/svm-lab"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("out", type=Path, metavar="OUT", help="a new or empty folder, or an earlier site")
    add(
        "--runtime",
        type=Path,
        default=USUAL_CACHE,
        metavar="DIR",
        help="where the downloaded runtime is kept, so that a second build needs no network or "
        f"node; default: {USUAL_CACHE}",
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from svm_lab.site import build  # no other command waits for the typesetter

    out, cache = options.out, options.runtime.expanduser()
    try:
        if cache.resolve().is_relative_to(out.resolve()):
            raise InvalidInput(f"The runtime's folder, {cache}, must lie outside {out}.")
        folder.require_replaceable(out)
        with threadpool_limits(1):
            files = build.site(cache, lambda step: print(f"{step}…", file=sys.stderr))
        folder.write(out, files)
    except OSError as error:
        raise InvalidInput(f"Cannot use {error.filename or out}: {error.strerror}.") from error
    size = sum(map(len, files.values())) / 1e6
    print(f"Wrote {out}: {size:.1f} MB. Upload that folder to any web host. To try it first:")
    print(f'  python3 -m http.server --bind 127.0.0.1 --directory "{out}"')
