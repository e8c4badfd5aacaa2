"""What ``solve slide`` shows on standard error while it waits."""

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from puzzlequest.solvers.slide.schedule import Solver

_QUIET_SECONDS = 1.0


class SolverStatus:
    """A line that changes in place on a terminal. A log gets one for each new bound or length."""

    def __init__(self, shows_proofs: bool) -> None:
        self._shows_proofs = shows_proofs
        self._is_terminal = sys.stderr is not None and sys.stderr.isatty()
        self._building = self._shown = self._logged = ""

    @contextmanager
    def progress(self, label: str) -> Iterator[Callable[[float], None]]:
        """Follow the building of a table. That is on another thread, so this draws nothing."""

        def note(fraction: float) -> None:
            self._building = f"{label}: {fraction:.0%}"

        try:
            yield note
        finally:
            self._building = ""

    def draw(self, running: dict[Solver, int | None]) -> None:
        """Show the table that is being built, or else the first of the running solvers."""
        solver = next(iter(running), None) if self._shows_proofs else None
        if self._building or not (solver and solver.length and solver.seconds > _QUIET_SECONDS):
            self.show(self._building)
            return
        where = "" if running[solver] is None else f"Line {running[solver]}: "
        state = f"{where}At least {solver.bound} moves; the best has {solver.length}."
        speed = solver.nodes / solver.seconds
        text = f"{state} {speed / 1e6:.1f}M boards a second, {solver.seconds:.0f} s."
        self.show(text)
        if not self._is_terminal and state != self._logged:
            self._logged = state
            click.echo(text, err=True)

    def show(self, text: str) -> None:
        """Replace the line on a terminal. The cursor goes back, so a warning writes over it."""
        if self._is_terminal and text != self._shown:
            line = text.ljust(len(self._shown))[: shutil.get_terminal_size().columns - 1]
            click.echo(f"\r{line}\r", nl=False, err=True)
            self._shown = text
