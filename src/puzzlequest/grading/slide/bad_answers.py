"""Typing each kind of bad answer at the prompts for the keys and for the size."""

from collections.abc import Iterable
from itertools import combinations, product

from puzzlequest.grading.slide import points
from puzzlequest.grading.slide.driver import Driver
from puzzlequest.grading.slide.opening import KEYS, Steps, answers, is_menu
from puzzlequest.grading.slide.refusals import (
    Prompt,
    check_message,
    check_refused,
    check_wreck,
    prompt_at,
)

# None is among our usual keys, so if a bad set is taken, the usual keys stop working.
_OTHER_KEYS = "jkrf"
_LAST_LETTER_KEYS = "zkrf"  # a range that is one short leaves z out
_COMMAND_KEYS = "qexh"  # which a program may have kept for quit, exit or help
_OTHER_CASE = "a letter repeated in the other case"  # no new fault where case is not ignored
_TWICE = "a second bad answer in a row"
_NOT_ON_OFFER = "a size that is not on offer"
_PLACES = range(len(KEYS))
# Each is a kind, a place among the four, and what is typed there. A check may miss one place.
_BAD_LETTERS = (
    *(("a repeated letter", later, KEYS[first]) for first, later in combinations(_PLACES, 2)),
    (_OTHER_CASE, 1, KEYS[0].upper()),
    *(("a digit for a key", place, "1") for place in _PLACES),
    ("a sign for a key", 0, "?"),
)
_BAD_SINGLES = (("no letter for a key", 0, ""), ("two letters for a key", 0, "jm"))
_BAD_COUNTS = (
    ("too few letters", "jkr"),
    ("too many letters", "jkrfm"),
    ("five letters with one repeated", "jkrff"),
)
_TO_OTHER_KEYS = str.maketrans(KEYS + KEYS.upper(), _OTHER_KEYS + _OTHER_KEYS.upper())
_BAD_SIZES = {
    "junk for the size": "zz",
    "an empty line for the size": "",
    _NOT_ON_OFFER: "77",
    "a size with a space in it": "7 7",
}
_TRIED_IN_A_ROW = (
    "too few letters",
    "a repeated letter",
    "a digit for a key",
    "junk for the size",
    _NOT_ON_OFFER,
)


def check_answers(driver: Driver, steps: Steps) -> None:
    """Probe the prompts that come before the first move."""
    if places := [at for at, step in enumerate(steps) if step.is_keys]:
        _check_keys(prompt_at(driver, steps, places))
    else:
        run = driver.starter.start(answers(steps))
        driver.ledger.fault(points.KEYS, "no-keys", "The player is not asked for four letters", run)
    for at in (at for at, step in enumerate(steps) if step.role == "size"):
        prompt = prompt_at(driver, steps, [at])
        if prompt.works(*prompt.good):
            bad = dict(_BAD_SIZES)
            if not is_menu(prompt.start().screen):
                del bad[_NOT_ON_OFFER]  # it may want any number, such as how often to shuffle
            _check_all_refused(prompt, points.VALIDATION, bad.items())
            _check_spaces(prompt, "a size with spaces round it")


def _check_keys(prompt: Prompt) -> None:
    """Check that other letters work, in either case, and that each bad set is refused."""
    ledger = prompt.driver.ledger
    if not prompt.works(*prompt.good):
        return  # a fault of play is in the way, and has been reported
    for keys in (_OTHER_KEYS, _LAST_LETTER_KEYS):
        if not prompt.works(*prompt.giving(keys), keys=keys):
            _blame_letters(prompt, keys)
            return
    if not prompt.works(*(commands := prompt.giving(_COMMAND_KEYS)), keys=_COMMAND_KEYS):
        if prompt.goes_on(prompt.start(*commands)) and not prompt.works(*commands, *prompt.good):
            _blame_letters(prompt, _COMMAND_KEYS)
        else:
            ledger.notes.append(f"It does not take {', '.join(_COMMAND_KEYS)} as the four keys.")
    upper = prompt.giving(KEYS.upper())
    if not (ignores_case := prompt.works(*upper)):
        run = prompt.start(*upper)
        run = prompt.start(*upper, *prompt.after, *KEYS) if prompt.goes_on(run) else run
        ledger.fault(points.KEYS, "case", "Upper-case letters do not work", run)
        ledger.add_instance("case", "upper-case keys")
    _check_spaces(prompt, "keys with extra spaces")
    bad_letters = [each for each in _BAD_LETTERS if ignores_case or each[0] != _OTHER_CASE]
    if len(prompt.good) == 1:
        _check_one_line(prompt, bad_letters)
    else:
        for kind, place, letter in (*_BAD_SINGLES, *bad_letters):
            _check_one_letter(prompt, kind, place, letter)


def _spoilt(place: int, letter: str) -> list[str]:
    """Return the other keys, with a bad letter in one place."""
    return [*_OTHER_KEYS[:place], letter.translate(_TO_OTHER_KEYS), *_OTHER_KEYS[place + 1 :]]


def _check_one_line(prompt: Prompt, bad_letters: Iterable[tuple[str, int, str]]) -> None:
    """Probe a prompt that takes all four keys."""
    separator = prompt.good[0][1:].partition(KEYS[1])[0]
    spoilt = ((kind, _spoilt(place, letter)) for kind, place, letter in bad_letters)
    lines = [(kind, separator.join(letters)) for kind, letters in (*_BAD_COUNTS, *spoilt)]
    _check_all_refused(prompt, points.KEYS, lines)
    check_wreck(prompt, points.KEYS, "an empty line for the keys", prompt.start(""))


def _check_one_letter(prompt: Prompt, kind: str, place: int, letter: str) -> None:
    """Probe one of four prompts. It may ask again, start again, or refuse only all four."""
    bad, rest = [*prompt.good[:place], letter], prompt.good[place:]
    if prompt.works(*bad, *rest):
        check_message(prompt, kind, prompt.start(*bad))
        if not prompt.works(*bad, letter, *rest):
            check_refused(prompt, points.KEYS, _TWICE, [*bad, letter, *rest[1:]])
    elif prompt.works(*bad, *prompt.good):
        check_message(prompt, kind, prompt.start(*bad))
    else:
        check_refused(prompt, points.KEYS, kind, _spoilt(place, letter))


def _check_all_refused(prompt: Prompt, point: str, bad: Iterable[tuple[str, str]]) -> None:
    """Try each bad line, then each two kinds in a row: many check the second answer less well."""
    refused = {}
    for kind, line in bad:
        if (to_retry := check_refused(prompt, point, kind, [line])) is not None:
            refused[kind] = [line, *to_retry]
    in_a_row = [lines for kind, lines in refused.items() if kind in _TRIED_IN_A_ROW]
    for first, second in product(in_a_row, repeat=2):
        if check_refused(prompt, point, _TWICE, [*first, second[0]]) is None:
            return


def _blame_letters(prompt: Prompt, keys: str) -> None:
    """Fail the point for four good letters that do not steer the game."""
    ledger, letters = prompt.driver.ledger, ", ".join(keys)
    run = prompt.start(*prompt.giving(keys), *prompt.after, *keys)
    if not ledger.wreck(points.KEYS, run, f"with the letters {letters}"):
        ledger.fault(points.KEYS, "keys-ignored", f"The letters {letters} do not all work", run)


def _check_spaces(prompt: Prompt, kind: str) -> None:
    """Check that a good answer with spaces is taken, or at least refused in good order."""
    ledger = prompt.driver.ledger
    first, *rest = prompt.good
    padded = f" {first.replace(' ', '  ', 1)} "
    if prompt.works(padded, *rest) or check_wreck(
        prompt, points.VALIDATION, kind, prompt.start(padded)
    ):
        return
    if prompt.works(padded, *prompt.good) or prompt.works(padded, *rest, *prompt.good):
        ledger.notes.append(f"It asks again after {kind}, where it could ignore them.")
        return
    run = prompt.start(padded, *rest, *prompt.after)
    if not check_wreck(prompt, points.VALIDATION, kind, run):
        ledger.fault(points.VALIDATION, "spaces", "Spaces in an answer spoil the game", run)
        ledger.add_instance("spaces", kind)
