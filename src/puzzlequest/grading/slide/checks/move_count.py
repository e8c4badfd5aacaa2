"""Point 7: the number of moves."""

import re
from collections.abc import Iterator

from puzzlequest.formats.plain import counted
from puzzlequest.grading.faults import Fault
from puzzlequest.grading.scheme import Severity
from puzzlequest.grading.slide.checks.point import HALF, Point, describe
from puzzlequest.grading.slide.observations import Observations, Win
from puzzlequest.grading.slide.screen import read_screen

POINT = Point("move_count")

_MAX_MENU = 16  # the largest number that a prompt for the next game might have
_WHOLE_NUMBER = re.compile(r"(?<![0-9])(?<![0-9][.:])[0-9]{1,9}(?![0-9]|[.:][0-9]| ?sec| ?s\b)")
_COUNT = re.compile(
    r"([0-9]{1,9}) *(?:move|step)|(?:moves?|steps?|count)(?: is| are|\W){1,4}([0-9]{1,9})\b", re.I
)
_RECORD = re.compile(r"\b(best|record|optimal|minimum|fewest|shortest)\b[^0-9\n]*[0-9]+", re.I)


def faults(seen: Observations) -> Iterator[Fault]:
    firsts = [win for win in seen.wins if win.is_noticed and not win.earlier_moves]
    excesses = {win.grid.side: _excess(win) for win in firsts}
    for win in firsts:
        if _excess(win) == 0:
            continue
        if _excess(win) is not None:
            yield _fault("count", "The number of moves is wrong", HALF, win)
        elif _comes_later(seen, win):
            title = "The number of moves is not shown until a further question is answered"
            yield _fault("count", title, Severity.UNSETTLED, win)
        else:
            severity = Severity.FATAL if set(excesses.values()) == {None} else HALF
            yield _fault("count", "The number of moves is not shown", severity, win)
    # A count that is not reset also carries the error, if any, of one game or of two.
    errors = {each for each in excesses.values() if each is not None}
    offsets = {times * error for error in errors for times in (0, 1, 2)}
    for win in (win for win in seen.wins if win.is_noticed and win.earlier_moves):
        title = "The number of moves is wrong in a later game"
        if _excess(win) in {win.earlier_moves + offset for offset in offsets}:
            yield _fault("count-again", title, HALF, win, " It includes the game before.")
        elif set(excesses.values()) == {0} and _excess(win) != 0:
            yield _fault("count-again", title, HALF, win)
    for attempt, win in seen.careless_wins:
        if win.is_noticed and excesses.get(win.grid.side) not in (None, _excess(win)):
            title = "Careless input changes the count"
            yield _fault("bad-move-counted", title, HALF, win, f" {describe(attempt)}")


def can_be_judged(seen: Observations) -> bool:
    """Tell whether a win was noticed or, failing that, a right count was shown all the same."""
    if any(win.is_noticed or _excess(win) == 0 for win in seen.wins):
        return True
    return any(_excess(win) in (0, 1) for win in seen.late_wins)


def _fault(name: str, title: str, severity: Severity, win: Win, more: str = "") -> Fault:
    excess = _excess(win)
    said = "the win does not say so" if excess is None else f"the program says {win.moves + excess}"
    detail = f"The game took {counted(win.moves, 'move')}, and {said}.{more}"
    return POINT.fault(name, title, severity, win.run, detail)


def _comes_later(seen: Observations, win: Win) -> bool:
    """Tell whether some answer after a win brings its count."""
    replies = (reply for choice in seen.choices if choice.win is win for reply in choice.replies)
    runs = (run for reply in replies for run in reply.effects.values())
    later = " ".join(screen for run in runs for screen in run.screens[len(win.run.screens) :])
    return str(win.moves) in _WHOLE_NUMBER.findall(later)


def _excess(win: Win) -> int | None:
    """Return the count that is shown less the true one, so 0 if it is right; None if none is."""
    # What the win itself says comes before a counter that is shown on every turn.
    text = _RECORD.sub("", "\n".join(win.messages))
    if not _COUNT.search(text):
        text = _RECORD.sub("", " ".join(read_screen(screen).rest for screen in win.screens))
    counts = [int(before or after) for before, after in _COUNT.findall(text)]
    numbers = map(int, _WHOLE_NUMBER.findall(text))
    counts += [number for number in numbers if number > _MAX_MENU or number == win.moves]
    return min((count - win.moves for count in counts), key=abs, default=None)
