"""Gathering the faults, each cause once. A point that was not exercised is never passed."""

from collections.abc import Iterator
from dataclasses import replace

from puzzlequest.grading.faults import Fault
from puzzlequest.grading.scheme import Severity
from puzzlequest.grading.slide.checks import (
    board_update,
    introduction,
    keys,
    move_count,
    move_prompt,
    shuffle,
    validation,
    win_and_replay,
)
from puzzlequest.grading.slide.checks.point import Point
from puzzlequest.grading.slide.grid import puzzle_name
from puzzlequest.grading.slide.observations import Effect, Input, Observations, Topic

_NOT_LINE_BY_LINE = {"tkinter", "turtle", "pygame", "curses", "msvcrt", "termios", "keyboard"}
_GAME = Point("")
_BY_HAND = Point("", "The grader does not guess: play or read this program, and mark these points.")


def judge(seen: Observations) -> list[Fault]:
    """Return a program's faults, with one for the points that could not be tried."""
    faults: dict[str, Fault] = {}
    for fault in (
        *introduction.faults(seen),
        *keys.faults(seen),
        *shuffle.faults(seen),
        *move_prompt.faults(seen),
        *board_update.faults(seen),
        *win_and_replay.faults(seen),
        *move_count.faults(seen),
        *validation.faults(seen),
    ):
        faults.setdefault(fault.id, fault)
    explained = set[str]()
    for cause, points in _not_fully_tried(seen):
        if new := [name for name in points if name not in explained]:
            first = faults.get(cause.id, replace(cause, parts=()))  # a crash may be charged already
            faults[cause.id] = replace(first, parts=(*first.parts, *new))
            explained.update(new)
    return list(faults.values())


def _never_reached(seen: Observations) -> list[str]:
    """List the points of which nothing was seen. ``_obstacle`` says whether they are lost."""
    run, effects = seen.opening.run, {turn.effect for turn in seen.turns}
    is_tried = {
        "introduction": run.typed or not run.ending or introduction.is_introduced(run),
        "keys": seen.controls or seen.tried(Topic.KEYS),
        "shuffle": seen.deals,
        "move_prompt": seen.prompts,
        "board_update": effects & {Effect.MOVED, Effect.NO_BOARD, Effect.WRONG_BOARD},
        "win_and_replay": seen.wins,
        "move_count": move_count.can_be_judged(seen),
        "validation": effects - {Effect.CRASHED, Effect.ENDED} and seen.tried(Topic.MOVE),
    }
    return [name for name, evidence in is_tried.items() if not evidence]


def _obstacle(seen: Observations) -> Fault:
    """Return what kept play from reaching some points.

    They are lost if the program crashes or ends first. If it plays on, their code may be right
    though another fault hides it, and that is for a person to say.
    """
    run, starts_game = seen.opening.run, seen.opening.starts_game
    lacks_module = run.ending and run.ending.error.startswith("ModuleNotFoundError")
    if lacks_module or (not starts_game and seen.source.imports & _NOT_LINE_BY_LINE):
        title = "The program needs a window, a keyboard or a module that is not here"
        return _BY_HAND.fault("untried", title, Severity.UNSETTLED, run)
    if run.has_crashed:
        return replace(_GAME.crash(run, "before a game can start"), severity=Severity.FATAL)
    if run.ending:
        title = "The rest of the game is missing" if run.typed else "The game is missing"
        detail = f"The program ends before it asks for {'a move' if run.typed else 'anything'}."
        return _GAME.fault("no-game", title, Severity.FATAL, run, detail)
    stops = [fault for fault in win_and_replay.missed_wins(seen) if fault.traceback]
    if all(turn.effect is not Effect.REFUSED for turn in seen.turns):
        stops += board_update.stops(seen)
    return stops[0] if stops else _unfinished(seen)


def _unfinished(seen: Observations) -> Fault:
    title, detail = "Play did not get far enough to try some points", ""
    if not seen.keys_work:
        title = "The grader could not follow this program"
        detail = "No answers led to a board that it could read and steer with four keys."
    return _BY_HAND.fault("untried", title, Severity.UNSETTLED, seen.opening.run, detail)


def _not_fully_tried(seen: Observations) -> Iterator[tuple[Fault, list[str]]]:
    """Yield causes, each with the points that it hid. Those tried only in part need a person."""
    yield _obstacle(seen), _never_reached(seen)
    moves = seen.tried(Topic.MOVE)
    if seen.opening.starts_game:
        on_whole_boards = [each for each in moves if each.grid and not each.grid.missing]
        is_certain = {
            "keys": any(each.input is Input.OTHER_CASE for each in moves),
            "move_prompt": seen.keys_work,
            "validation": any(each.input is Input.NO_KEY for each in on_whole_boards),
        }
        yield _unfinished(seen), [name for name in is_certain if not is_certain[name]]
    unwon = [deal for deal in seen.sizes if all(win.grid.side != deal.side for win in seen.wins)]
    if deal := next((deal for deal in unwon if not shuffle.is_left_out(deal)), None):
        title = f"No {puzzle_name(deal.side)} could be played to its end"
        cause = _BY_HAND.fault("unwon", title, Severity.UNSETTLED, deal.run)
        yield cause, ["win_and_replay", "move_count"]
    for attempt in seen.attempts:
        if attempt.effect is Effect.UNCLEAR:
            title = "The grader found no way to go on after a bad answer"
            cause = _BY_HAND.bad_response("no-way-on", title, Severity.UNSETTLED, attempt)
            yield cause, ["keys" if attempt.topic is Topic.KEYS else "validation"]
