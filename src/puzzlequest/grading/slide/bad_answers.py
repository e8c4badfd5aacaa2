"""Typing each kind of bad answer at the prompts for the keys and for the size."""

from dataclasses import replace
from typing import NamedTuple

from puzzlequest.core.grid import opposite
from puzzlequest.grading.process import Run
from puzzlequest.grading.slide import points
from puzzlequest.grading.slide.driver import Driver
from puzzlequest.grading.slide.opening import KEYS, Steps, answers
from puzzlequest.grading.slide.wording import invites_anything, question, shape

# None is among our usual keys, so if a bad set is taken, the usual keys stop working.
_OTHER_KEYS = "jkrf"
_COMMAND_KEYS = "qexh"  # which a program may have kept for quit, exit or help
_OTHER_CASE = "a letter repeated in the other case"  # no new fault where case is not ignored
_BAD_KEYS = {
    "too few letters": "jkr",
    "too many letters": "jkrfm",
    "five letters with one repeated": "jkrff",
    "a repeated letter": "jjrf",
    _OTHER_CASE: "jJrf",
    "a digit among the letters": "1krf",
    "a sign among the letters": "?krf",
}
_BAD_LETTERS = {
    "no letter for a key": ("",),
    "two letters for a key": ("jm",),
    "a repeated letter": ("a", "a"),
    _OTHER_CASE: ("a", "A"),
    "a digit for a key": ("1",),
    "a sign for a key": ("?",),
}
_BAD_SIZES = {
    "junk for the size": "zz",
    "an empty line for the size": "",
    "a size that is not on offer": "77",
    "a size with a space in it": "7 7",
}


class _Prompt(NamedTuple):
    """One prompt of the opening, or four that ask for a key each."""

    driver: Driver
    before: list[str]
    good: list[str]
    after: list[str]

    def start(self, *lines: str) -> Run:
        """Go to this prompt, and type the lines."""
        return self.driver.starter.start([*self.before, *lines])

    def giving(self, keys: str) -> list[str]:
        """Return the good answer with other keys in it."""
        return [line.translate(str.maketrans(KEYS, keys)) for line in self.good]

    def works(self, *lines: str, keys: str = KEYS) -> bool:
        """Tell whether these lines, and the rest of the opening, give a game with these keys."""
        to_keys = str.maketrans(KEYS, keys)
        controls = {move: key.translate(to_keys) for move, key in self.driver.controls.items()}
        run = self.start(*lines, *self.after)
        if not (play := replace(self.driver, controls=controls).take_up(run, len(run.typed))):
            return False
        row, column = play.board.gap
        half = ("U" if row else "D") + ("L" if column else "R")
        play.is_quiet = True
        return play.walk(half + opposite(half[::-1]))

    def goes_on(self, run: Run) -> bool:
        """Tell whether a run has come to what follows this prompt."""
        return shape(question(run.screen)) == shape(question(self.start(*self.good).screen))


def _prompt(driver: Driver, steps: Steps, places: list[int]) -> _Prompt:
    """Cut the opening round some of its steps."""
    lines, first, end = answers(steps), places[0], places[-1] + 1
    return _Prompt(driver, lines[:first], lines[first:end], lines[end:])


def check_answers(driver: Driver, steps: Steps) -> None:
    """Probe the prompts that come before the first move."""
    if places := [at for at, step in enumerate(steps) if step.is_keys]:
        _check_keys(_prompt(driver, steps, places))
    else:
        run = driver.starter.start(answers(steps))
        driver.ledger.fault(points.KEYS, "no-keys", "The player is not asked for four letters", run)
    for at in (at for at, step in enumerate(steps) if step.role == "size"):
        prompt = _prompt(driver, steps, [at])
        if prompt.works(*prompt.good):
            for kind, line in _BAD_SIZES.items():
                _check_refused(prompt, points.VALIDATION, kind, [line])
            _check_spaces(prompt, "a size with spaces round it")


def _check_keys(prompt: _Prompt) -> None:
    """Check that other letters work, in either case, and that each bad set is refused."""
    ledger = prompt.driver.ledger
    if not prompt.works(*prompt.good):
        return  # a fault of play is in the way, and has been reported
    others = prompt.giving(_OTHER_KEYS)
    if not prompt.works(*others, keys=_OTHER_KEYS):
        _blame_letters(prompt, _OTHER_KEYS)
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
    if len(prompt.good) == 1:
        separator = prompt.good[0][1:].partition(KEYS[1])[0]
        for kind, letters in _BAD_KEYS.items():
            if ignores_case or kind != _OTHER_CASE:
                _check_refused(prompt, points.KEYS, kind, [separator.join(letters)])
        _check_wreck(prompt, points.KEYS, "an empty line for the keys", prompt.start(""))
        return
    for kind, bad in _BAD_LETTERS.items():
        if kind == _OTHER_CASE and not ignores_case:
            continue
        # It may be refused at once, or only when all four have been given.
        if prompt.works(*bad, *prompt.good[len(bad) - 1 :]):
            _check_message(prompt, kind, prompt.start(*bad))
        else:
            bad_set = [line.translate(str.maketrans("aA", "jJ")) for line in bad]
            _check_refused(prompt, points.KEYS, kind, [*bad_set, *others[len(bad) :]])


def _blame_letters(prompt: _Prompt, keys: str) -> None:
    """Fail the point for four good letters that do not steer the game."""
    ledger, letters = prompt.driver.ledger, ", ".join(keys)
    run = prompt.start(*prompt.giving(keys), *prompt.after, *keys)
    if not ledger.wreck(points.KEYS, run, f"with the letters {letters}"):
        ledger.fault(points.KEYS, "keys-ignored", f"The letters {letters} do not all work", run)


def _check_wreck(prompt: _Prompt, point: str, kind: str, run: Run) -> bool:
    """Record a crash or a hang on bad input, and tell whether there was one."""
    ledger = prompt.driver.ledger
    if name := ledger.wreck(points.VALIDATION, run, f"on {kind}"):
        ledger.cite(name, point)
        ledger.add_instance(name, kind)
    return bool(name)


def _check_refused(prompt: _Prompt, point: str, kind: str, bad: list[str]) -> None:
    """Check that a bad answer gets a message, and that a good one is then taken."""
    ledger, run = prompt.driver.ledger, prompt.start(*bad)
    subject = "keys" if point == points.KEYS else "size"
    if _check_wreck(prompt, point, kind, run):
        return
    if point != points.KEYS and invites_anything(run.screens[len(prompt.before)]):
        return
    # Some pause after their message, and some start again from the top.
    retries = (prompt.good, ["", *prompt.good], [*prompt.before, *prompt.good])
    if run.ending:
        name = f"bad-{subject}-ends"
        ledger.fault(point, name, f"A bad answer for the {subject} ends the program", run)
    elif prompt.goes_on(run) and (point != points.KEYS or not prompt.works(*bad, *prompt.good)):
        name = f"bad-{subject}-taken"
        ledger.fault(point, name, f"A bad answer for the {subject} is accepted", run)
    elif any(prompt.works(*bad, *retry) for retry in retries):
        _check_message(prompt, kind, run)
        return
    elif _check_wreck(prompt, point, kind, run := prompt.start(*bad, *prompt.good, *prompt.after)):
        return
    else:
        name = f"bad-{subject}-unread"
        ledger.doubt(point, name, f"After a bad answer for the {subject}, no game followed", run)
    ledger.add_instance(name, kind)


def _check_message(prompt: _Prompt, kind: str, run: Run) -> None:
    """Check that a refusal came with some words."""
    if not prompt.driver.remarks(run.screens[len(prompt.before) + 1 :]):
        prompt.driver.blame_silence(run, kind)


def _check_spaces(prompt: _Prompt, kind: str) -> None:
    """Check that a good answer with spaces is taken, or at least refused in good order."""
    ledger = prompt.driver.ledger
    first, *rest = prompt.good
    padded = f" {first.replace(' ', '  ', 1)} "
    if prompt.works(padded, *rest) or _check_wreck(
        prompt, points.VALIDATION, kind, prompt.start(padded)
    ):
        return
    if prompt.works(padded, *prompt.good) or prompt.works(padded, *rest, *prompt.good):
        ledger.notes.append(f"It asks again after {kind}, where it could ignore them.")
        return
    run = prompt.start(padded, *rest, *prompt.after)
    if not _check_wreck(prompt, points.VALIDATION, kind, run):
        ledger.fault(points.VALIDATION, "spaces", "Spaces in an answer spoil the game", run)
        ledger.add_instance("spaces", kind)
