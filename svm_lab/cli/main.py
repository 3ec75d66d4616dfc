"""`svm-lab`: serve the app, or run one of the commands."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

from svm_core import InvalidInput
from svm_lab.cli import (
    apply,
    classify,
    convert,
    deck,
    figure,
    learn,
    predict,
    quiz,
    scale,
    serve,
    site,
    train,
)
from svm_lab.cli.notes import warn

COMMANDS = {
    "figure": figure,
    "deck": deck,
    "quiz": quiz,
    "convert": convert,
    "apply": apply,
    "site": site,
}
# These take other programs' flags, such as `-w-1 5` and `-h 0`, which they read themselves.
BORROWED = {
    "train": train,
    "predict": predict,
    "scale": scale,
    "learn": learn,
    "classify": classify,
}


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows has no γ otherwise
        sys.stdout.reconfigure(encoding="utf-8")
    parser = argparse.ArgumentParser(
        prog="svm-lab", description="Serve SVM Lab and open it in the browser.", allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=version("svm-lab"))
    serve.add_arguments(parser)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, command in COMMANDS.items():
        about = command.__doc__
        command.add_arguments(
            commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        )
    for name, command in BORROWED.items():
        commands.add_parser(name, help=command.__doc__)
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        if arguments and arguments[0] in BORROWED:
            BORROWED[arguments[0]].run(arguments[1:])
        else:
            options = parser.parse_args(arguments)
            options.run(options)
        sys.stdout.flush()
    except InvalidInput as error:
        warn(str(error))
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if not isinstance(error, BrokenPipeError):  # `| head` is no fault
            warn(f"Could not finish: {error.strerror or error}.")
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Python's last flush must not fail again
        return 1
    return 0
