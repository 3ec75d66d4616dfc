"""What a command says on standard error, beside its results."""

import sys


def warn(text: str) -> None:
    print(f"svm-lab: {text}", file=sys.stderr)
