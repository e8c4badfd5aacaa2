"""Point 2: the player's four letters."""

from collections.abc import Iterator

from puzzlequest.grading.faults import Fault
from puzzlequest.grading.scheme import Severity
from puzzlequest.grading.slide.checks.point import FIFTH, HALF, WHOLE, Point, crash_id, describe
from puzzlequest.grading.slide.observations import Attempt, Effect, Input, Observations, Topic
from puzzlequest.grading.slide.wording import DIRECTIONS

POINT = Point("keys")

_UNPLAYABLE = (Input.TOO_FEW, Input.REPEATED, Input.EMPTY)  # these leave a move without a key


def faults(seen: Observations) -> Iterator[Fault]:
    yield from _wrong_keys(seen)
    yield from _failed_letters(seen)
    yield from _case_matters(seen)
    yield from _bad_letters(seen)


def _wrong_keys(seen: Observations) -> Iterator[Fault]:
    """The player's letters are used, each for its own direction or else in the specified order."""
    if not (controls := seen.controls):
        return
    asked, names = controls.asked, controls.names
    in_specified_order = dict(zip(asked, DIRECTIONS, strict=False))
    detail = f"The moves are made with {', '.join(sorted(names))}."
    if not any(step.gives_keys for step in seen.opening.steps):
        title = "The player is not asked for four letters"
        yield POINT.fault("no-keys", title, Severity.FATAL, seen.opening.run, detail)
    elif not controls.are_chosen:
        title = "The letters that the player chose are not used"
        yield POINT.fault("keys-ignored", title, WHOLE, controls.run, detail)
    elif asked and names not in (asked, in_specified_order):
        key = next(key for key in asked if names[key] != asked[key])
        title = "The letters go to the wrong directions"
        detail = f"{key} was given for {asked[key]}, and is offered for {names[key]}."
        yield POINT.fault("keys-order", title, HALF, controls.run, detail)


def _failed_letters(seen: Observations) -> Iterator[Fault]:
    """Any four letters are taken, and then move. A program may refuse those of its commands."""
    for attempt in _failed(seen, Input.OTHER_LETTERS, Input.COMMAND_LETTERS):
        if attempt.effect is Effect.CRASHED:
            yield POINT.crash(attempt.run, "when other letters are the keys")
        elif attempt.input is Input.OTHER_LETTERS:
            title = "The letters a, z, w, s do not all work as keys"
            yield POINT.fault("keys-ignored", title, HALF, attempt.run)
        elif attempt.effect is Effect.GOES_WRONG:
            title = "The letters q, e, x, h are accepted as keys, but do not all move"
            yield POINT.fault("keys-ignored", title, FIFTH, attempt.run)


def _case_matters(seen: Observations) -> Iterator[Fault]:
    """A capital is as good as a small letter, both among the four and as a move."""
    failed = _failed(seen, Input.OTHER_CASE)
    bad = [each for each in seen.attempts if not each.is_good]
    charged = {crash_id(each.run) for each in bad if each.run.has_crashed}  # to validation
    crashed = [each for each in failed if each.run.has_crashed]
    if crashed := [each for each in crashed if crash_id(each.run) not in charged]:
        yield POINT.crash(crashed[0].run, "on a letter in the other case", describe(crashed[0]))
    elif failed:
        title = "Capitals and small letters are not taken for the same key"
        yield POINT.bad_response("case", title, FIFTH, failed[0])


def _bad_letters(seen: Observations) -> Iterator[Fault]:
    """Too few, too many, repeats and non-letters are refused, and good keys then work."""
    excused = [Input.ACCENTED]
    if _failed(seen, Input.OTHER_CASE):
        excused.append(Input.REPEATED_IN_OTHER_CASE)
    bad = [each for each in seen.tried(Topic.KEYS) if not each.is_good]
    bad.sort(key=lambda each: (not each.run.has_crashed, each.input not in _UNPLAYABLE))
    is_ended = any(each.effect is Effect.ENDED for each in bad)
    for attempt in bad:
        if attempt.effect is Effect.CRASHES_LATER:
            title = "The program takes a bad answer for the keys, and then crashes"
            yield POINT.bad_response("bad-keys-taken", title, Severity.CRITICAL, attempt)
        elif attempt.effect is Effect.ACCEPTED and attempt.input not in excused:
            title = "The game goes on after a bad answer for the keys"
            severity = HALF if attempt.input in _UNPLAYABLE else FIFTH
            yield POINT.bad_response("bad-keys-taken", title, severity, attempt)
        elif attempt.effect is Effect.ENDED:
            title = "A bad answer for the keys ends the program"
            yield POINT.bad_response("bad-keys-end", title, HALF, attempt)
        elif attempt.effect is Effect.GOES_WRONG and not is_ended:
            title = "After a bad answer for the keys, good ones do not work"
            yield POINT.bad_response("bad-keys-kept", title, HALF, attempt)


def _failed(seen: Observations, *kinds: Input) -> list[Attempt]:
    """List the good answers of some kinds that did not work."""
    tried = [each for each in seen.attempts if each.input in kinds]
    return [each for each in tried if each.effect is not Effect.ACCEPTED]
