"""`svm-lab`: serve the app, or run one of the commands."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib.metadata import version

from svm_core import InvalidInput
from svm_lab.cli import figure, serve

COMMANDS = {"figure": figure}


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
    options = parser.parse_args(arguments)
    try:
        options.run(options)
    except InvalidInput as error:
        print(f"svm-lab: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
