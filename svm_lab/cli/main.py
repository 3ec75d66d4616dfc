"""`svm-lab`: serve the app, or run one of the commands."""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version

from svm_core import InvalidInput
from svm_lab.cli import serve


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="svm-lab", description="Serve SVM Lab and open it in the browser.", allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=version("svm-lab"))
    serve.add_arguments(parser)
    options = parser.parse_args(arguments)
    try:
        options.run(options)
    except InvalidInput as error:
        print(f"svm-lab: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
