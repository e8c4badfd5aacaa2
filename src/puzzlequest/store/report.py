"""Results as text, the same for ``stats`` and the results screen."""

from collections.abc import Sequence

from puzzlequest.store.puzzles import size_name
from puzzlequest.store.records import Tally, average_of

NOTHING_YET = "No finished games yet."
LEGEND = (
    "Records count wins without help. Ao5 and Ao12 average the last 5 and 12 times,",
    "best and worst dropped. Trend shows the last 12 times: lower is faster.",
)
BARS = "▁▂▃▄▅▆▇█"
_ASCII_BARS = "_.-~^"
_TREND_LENGTH = 12
_HEADINGS = ("Puzzle", "Games", "Won", "Best time", "Fewest moves", "Ao5", "Ao12", "Trend")
_SHORT_HEADINGS = ("Puzzle", "Games", "Won", "Best", "Fewest", "Ao5", "Ao12", "Trend")
_DISPENSABLE = (2, 6, 5, 7, 4, 1)  # columns, the least needed first


def format_clock(seconds: float) -> str:
    """Write whole seconds as ``0:07`` or ``1:02:03``."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def format_time(seconds: float | None) -> str:
    """Write a time to the hundredth, as ``0:07.25``, or a dash for none."""
    if seconds is None:
        return "-"
    whole, hundredths = divmod(round(seconds * 100), 100)
    return f"{format_clock(whole)}.{hundredths:02}"


def levels(values: Sequence[float], count: int) -> list[int]:
    """Spread values over so many levels, from 0 for the least."""
    low, high = min(values, default=0), max(values, default=0)
    return [round((value - low) / (high - low or 1) * (count - 1)) for value in values]


def sparkline(values: Sequence[float], *, ascii_only: bool) -> str:
    """Plot values a character each."""
    bars = _ASCII_BARS if ascii_only else BARS
    return "".join(bars[level] for level in levels(values, len(bars)))


def _cells(tally: Tally, ascii_only: bool) -> tuple[str, ...]:
    """Fill one row of the table."""
    times = tally.times
    return (
        size_name(tally.kind, tally.size),
        str(len(tally.games)),
        str(tally.wins),
        format_time(tally.best_time),
        str(tally.fewest_moves or "-"),
        format_time(average_of(times, 5)),
        format_time(average_of(times, 12)),
        sparkline(times[-_TREND_LENGTH:], ascii_only=ascii_only),
    )


def table(tallies: Sequence[Tally], *, ascii_only: bool, width: int | None = None) -> list[str]:
    """Lay out headings and a row a tally, without the columns that a width has no room for."""
    headings = _HEADINGS if width is None or width >= 80 else _SHORT_HEADINGS
    rows = [headings, *(_cells(tally, ascii_only) for tally in tallies)]
    columns = {}
    for number, cells in enumerate(zip(*rows, strict=True)):
        align = str.ljust if cells[0] in ("Puzzle", "Trend") else str.rjust
        longest = max(map(len, cells))
        columns[number] = [align(cell, longest) for cell in cells]
    for number in _DISPENSABLE:
        if width is not None and sum(len(cells[0]) + 2 for cells in columns.values()) - 2 > width:
            del columns[number]
    return ["  ".join(row).rstrip() for row in zip(*columns.values(), strict=True)]
