"""Progress bars."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

_STEPS = 1000


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Show a bar if standard error is a terminal. Yield a function of the fraction done."""
    hidden = sys.stderr is None or not sys.stderr.isatty()
    with click.progressbar(
        length=_STEPS, label=label, file=sys.stderr, hidden=hidden, width=20, show_eta=False
    ) as bar:
        yield lambda fraction: bar.update(round(fraction * _STEPS) - bar.pos)
