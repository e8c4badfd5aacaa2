"""Point 8: no input crashes the program, and bad input is asked for again with a message."""

from collections.abc import Iterator

from puzzlequest.core.grid import SLIDES
from puzzlequest.formats.plain import counted
from puzzlequest.grading.faults import Fault
from puzzlequest.grading.slide.checks.move_prompt import wrong_prompts
from puzzlequest.grading.slide.checks.point import FIFTH, HALF, Point, describe
from puzzlequest.grading.slide.observations import Attempt, Effect, Input, Observations, Topic

POINT = Point("validation")

_RUN_ON = (Input.TWO_LETTERS, Input.INNER_SPACE)  # a move with more after it


def faults(seen: Observations) -> Iterator[Fault]:
    attempts = [each for each in seen.attempts if not _is_charged_elsewhere(seen, each)]
    # Of lines with one fault, the plainest is shown.
    attempts.sort(key=lambda a: (a.input in _RUN_ON, a.input is Input.SECOND, len(a.run.typed)))
    for attempt in attempts:
        if attempt.effect is Effect.CRASHED:
            yield POINT.crash(attempt.run, "after careless input", describe(attempt))
    if (run := seen.long_game) and run.has_crashed:
        moves = counted(len(run.typed) - len(seen.opening.steps), "valid move")
        yield POINT.crash(run, "in a long game", f"It lasted {moves}.")
    yield from _taken(attempts)
    yield from _not_asked_again(seen, attempts)
    for attempt in seen.failed_quits:
        if attempt.run.has_crashed:
            yield POINT.crash(attempt.run, "on quitting after bad input", describe(attempt))
        else:
            title = "After bad input, the answer that should end the program does not"
            yield POINT.bad_response("bad-input-spoils", title, HALF, attempt)


def _taken(attempts: list[Attempt]) -> Iterator[Fault]:
    """Bad input is refused. A kind that also crashes at that prompt lacks the same one test."""
    crashing = {(each.topic, each.input) for each in attempts if each.effect is Effect.CRASHED}
    for attempt in attempts:
        is_taken = attempt.effect is Effect.ACCEPTED and not attempt.is_good
        if not is_taken or (attempt.topic, attempt.input) in crashing:
            continue
        if attempt.topic is Topic.MOVE:
            title = "A bad move changes the board"
            cost = FIFTH if attempt.input in _RUN_ON else HALF
            yield POINT.bad_response("bad-move-taken", title, cost, attempt)
        else:
            title = "The game goes on after a bad answer"
            yield POINT.bad_response("bad-answer-taken", title, HALF, attempt)


def _not_asked_again(seen: Observations, attempts: list[Attempt]) -> Iterator[Fault]:
    """Bad input gets a message, and then the game goes on as before."""
    has_new_games = any(choice.leading_to(Effect.NEW_GAME) for choice in seen.choices)
    loses_lines = any(each.effect is Effect.GOES_WRONG for each in seen.tried(Topic.MOVE))
    excused = [Input.SECOND] if loses_lines else []
    for attempt in attempts:
        if attempt.topic is Topic.REPLAY:
            # If no answer at all brings a new board, that is the cause.
            if attempt.effect is Effect.GOES_WRONG and has_new_games:
                title = "Junk after a win goes back to the solved game"
                yield POINT.bad_response("junk-resumes", title, HALF, attempt)
        elif attempt.effect is Effect.ENDED:
            title = "Careless input ends the program"
            yield POINT.bad_response("bad-input-ends", title, HALF, attempt)
        elif attempt.effect is Effect.GOES_WRONG:
            title = "The game goes wrong after careless input"
            yield POINT.bad_response("bad-input-spoils", title, HALF, attempt)
        elif attempt.effect is Effect.IGNORED and attempt.input not in excused:
            title = "Bad input gets no message of its own"
            yield POINT.bad_response("no-message", title, FIFTH, attempt)


def _is_charged_elsewhere(seen: Observations, attempt: Attempt) -> bool:
    """Tell whether the keys, the shuffle or the prompt answers for the response to a line."""
    if attempt.is_good and attempt.input is not Input.PADDED:
        return True
    if attempt.topic is Topic.KEYS and not attempt.is_good:
        return attempt.effect not in (Effect.CRASHED, Effect.IGNORED)
    if not (grid := attempt.grid):
        return False
    if grid.missing:
        return True
    # A prompt that offers a blocked move on only some squares is charged for it.
    wrong = {each.grid.place for each in wrong_prompts(seen)}
    edges = {each.grid.place for each in seen.prompts if len(each.grid.moves) < len(SLIDES)}
    is_offered = attempt.input in (Input.BLOCKED, Input.SECOND) and grid.place in wrong
    return is_offered and not edges <= wrong
