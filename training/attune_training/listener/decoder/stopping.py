"""Turns SIGTERM and Ctrl-C into a `KeyboardInterrupt`, but only where the weights are whole."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager


class StopSignal:
    def __init__(self) -> None:
        self.is_asked = self.is_safe = False

    def __enter__(self) -> "StopSignal":
        numbers = signal.SIGTERM, signal.SIGINT
        self.before = {number: signal.signal(number, self._ask) for number in numbers}
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self.before.items():
            signal.signal(number, handler)

    def _ask(self, *_: object) -> None:
        self.is_asked = True
        self._stop_if_asked()

    def _stop_if_asked(self) -> None:
        if self.is_asked and self.is_safe:
            self.is_safe = False
            raise KeyboardInterrupt

    @contextmanager
    def at_once(self) -> Iterator[None]:
        """Marks work that can be dropped. A signal at any other time waits for the next such."""
        self.is_safe = True
        try:
            self._stop_if_asked()
            yield
        finally:
            self.is_safe = False
