"""Playing to the end: the win, and its count of moves."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from puzzlequest.core.grid import opposite
from puzzlequest.core.slide.board import Board
from puzzlequest.formats.plain import counted
from puzzlequest.grading.slide import points
from puzzlequest.grading.slide.bad_moves import BAD_MOVES, LOOSE_MOVES, refuses, takes
from puzzlequest.grading.slide.deals import Deal
from puzzlequest.grading.slide.driver import Driver, Play
from puzzlequest.grading.slide.screen import read_screen
from puzzlequest.grading.slide.wording import question, tells_of_win
from puzzlequest.solvers.slide import quick_solution

_MAX_MENU = 16  # the largest number that a prompt for the next game might have
_MIN_MOVES = _MAX_MENU + 4
_LAST_MOVES = 3  # some programs call a board solved a move or two early
_MAX_ATTEMPTS = 12
_WHOLE = re.compile(r"(?<![0-9])(?<![0-9][.:])[0-9]{1,9}(?![0-9]|[.:][0-9])")
_NAMED_COUNT = re.compile(r"([0-9]{1,9}) *(?:move|step)|(?:moves|steps)\W{1,3}([0-9]{1,9})", re.I)
_OTHER_COUNT = re.compile(r"\b(best|record|optimal|minimum|fewest|shortest)\b[^0-9\n]*[0-9]+", re.I)


class Win(NamedTuple):
    """A game that was played to its end."""

    deal: Deal
    lines: list[str]
    """All that was typed."""
    moves: int
    surplus: int | None
    """By how much its count was too high; None if no count could be told."""


def solution(board: Board) -> str:
    """Solve a board, going to and fro first if it would be over too soon."""
    moves = quick_solution(board)
    aside = next(move for move in board.legal_moves if move != moves[0])
    return (aside + opposite(aside)) * ((_MIN_MOVES + 1 - len(moves)) // 2) + moves


def win_one(driver: Driver, deals: Sequence[Deal]) -> Win | None:
    """Win a game, on other deals if a fault gets in the way, and check how it ends."""
    for deal in deals[:_MAX_ATTEMPTS]:
        play = driver.deal(deal.steps, deal.number)
        if play and play.walk(solution(deal.board)):
            if not check_win(play):
                return None
            return Win(deal, play.run.typed, play.moves, check_count(play))
    return None


def check_win(play: Play) -> bool:
    """Check that the win is announced, and tell whether the program took the game to be over."""
    driver, run, ledger = play.driver, play.run, play.driver.ledger
    if ledger.wreck(points.WIN, run, f"when the puzzle is solved{play.occasion}"):
        return False
    is_next = read_screen(run.screen).shows_other_than(play.board)
    if driver.asks_for_move(run) and not is_next and not tells_of_win(driver.remarks([run.screen])):
        title = f"The solved puzzle is not noticed{play.occasion}"
        ledger.fault(points.WIN, "win-missed", title, run)
        return False
    if not play.board.is_solved:
        title = "The tiles are in order and the gap is not last, and this is called solved"
        ledger.doubt(points.WIN, "gap-not-last", title, run)
    lines = driver.remarks(play.closing_screens)
    said = [line for line in lines if run.ending or line != question(run.screen)]
    if not said and not tells_of_win(lines):
        title = "Nothing says that the puzzle is solved"
        if re.search(r"[.!]\s+\w", "".join(lines)):  # the prompt has more than its question
            ledger.doubt(points.WIN, "win-unread", "It is not plain that the win is announced", run)
        else:
            ledger.fault(points.WIN, "win-unsaid", title, run)
    return True


def _count_shown(play: Play, due: int) -> int | None:
    """Pick out the number in a win's words that is meant for the count."""
    # What the win itself says comes before a counter that is shown on every turn.
    said = _OTHER_COUNT.sub("", "\n".join(play.driver.remarks(play.closing_screens)))
    text = (
        said
        if _NAMED_COUNT.search(said)
        else " ".join(read_screen(screen).rest for screen in play.closing_screens)
    )
    named = [int(before or after) for before, after in _NAMED_COUNT.findall(text)]
    large = [number for number in map(int, _WHOLE.findall(text)) if number > _MAX_MENU]
    return min(named + large, key=lambda number: abs(number - due), default=None)


def check_count(play: Play, first: Win | None = None) -> int | None:
    """Check the count at a win, and return its error. ``first`` is the run's first game."""
    ledger, made = play.driver.ledger, f"The game took {counted(play.moves, 'move')}"
    known = (first and first.surplus) or 0
    shown = _count_shown(play, play.moves + known)
    if shown is None:
        title = f"The number of moves is not shown{play.occasion}"
        ledger.fault(
            points.COUNT, "count", title, play.run, f"{made}, and the win does not say so."
        )
        return None
    error = shown - play.moves
    is_carried_over = first is not None and error - first.moves in (0, known, 2 * known)
    # A count that is wrong in a first game is wrong later too: only carrying over is a new cause.
    if error and (is_carried_over or "count" not in ledger.problems):
        name = "count-again" if first else "count"
        title = f"The number of moves is wrong{play.occasion}"
        ledger.fault(points.COUNT, name, title, play.run, f"{made}, and the program says {shown}.")
    return error


def check_bad_moves(driver: Driver, deal: Deal, surplus: int | None) -> None:
    """Try each kind of bad or loose move in a game of its own, and see whether it was counted."""
    moves = solution(deal.board)
    boards = [deal.board.apply(moves[:at]) for at in range(len(moves) - _LAST_MOVES)]
    keys = [driver.controls[move] for move in moves]
    for kind, typist in (BAD_MOVES | LOOSE_MOVES).items():
        lines = [typist(driver, board, keys[at]) for at, board in enumerate(boards)]
        chances = [(at, line) for at, line in enumerate(lines) if line is not None]
        # Early, for the shortest evidence; then late, so that a report shows it with the count.
        for at, line in chances[:1] + chances[-1:]:
            play = driver.deal(deal.steps, deal.number)
            if not play or not play.walk(moves[:at]):
                break
            is_bad = kind in BAD_MOVES
            if not (refuses(play, kind, line) if is_bad else takes(play, kind, line, moves[at])):
                break
            if at == chances[-1][0] and surplus is not None:
                _check_not_counted(play, kind, moves[play.moves :], surplus)
            elif is_bad and refuses(play, f"{kind}, twice in a row", line):
                # A prompt that asks again is often written apart from the first, and less well.
                takes(play, "an upper-case move after a bad one", keys[at].upper(), moves[at])


def _check_not_counted(play: Play, kind: str, rest: str, surplus: int) -> None:
    """Finish a game that had one bad line in it, and see that the count is as without it."""
    ledger = play.driver.ledger
    play.is_quiet = True
    if not play.walk(rest):
        if not (name := ledger.wreck(points.VALIDATION, play.run, f"after {kind}")):
            name = "bad-move-upsets"
            ledger.fault(points.VALIDATION, name, "The game goes wrong after bad input", play.run)
        ledger.add_instance(name, kind)
    elif (shown := _count_shown(play, play.moves + surplus)) != play.moves + surplus:
        detail = f"This game took {counted(play.moves, 'move')}, and the program says {shown}."
        ledger.fault(
            points.COUNT, "bad-move-counted", "Bad input counts as a move", play.run, detail
        )
        ledger.add_instance("bad-move-counted", kind)
