"""What the training commands share: checked flags, and how they start and stop."""

import argparse
import sys
from collections.abc import Callable

from .data.files import DataError
from .devices import processes


def count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError("must be a whole number")
    return int(text)


def positive(text: str) -> int:
    if count(text) == 0:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def share(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise argparse.ArgumentTypeError("must be from 0 to 1")
    return float(text)


def start(main: Callable[[list[str]], None]) -> None:
    try:
        with processes():
            main(sys.argv[1:])
    except (DataError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        print("\nStopped. The same command goes on from the last checkpoint.", file=sys.stderr)
        sys.exit(130)
