"""Typing careless answers at the prompts that come before a game.

Each is compared with a good answer. It was accepted if the program goes on to the same prompt
(``is_accepted``). It was refused if a good answer after it, perhaps after a pause or from the top,
gives a game in which the keys move (``game_works``).
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations, permutations

from puzzlequest.grading.slide import wording
from puzzlequest.grading.slide.observations import Attempt, Effect, Input, Steps, Topic
from puzzlequest.grading.slide.probe.controls import KEYS
from puzzlequest.grading.slide.probe.deals import read_deal
from puzzlequest.grading.slide.probe.opening import answers
from puzzlequest.grading.slide.probe.player import Player
from puzzlequest.grading.slide.probe.routes import every_direction
from puzzlequest.grading.slide.recording import Recording
from puzzlequest.grading.slide.screen import latest_board, read_screen

_OTHER_KEYS = "azws"  # with both ends of the alphabet, and none of our usual keys
_COMMAND_KEYS = "qexh"  # which a program may have kept for quit, exit or help
# Bad answers use the good letters in other places. So the good answer after them fails both where
# the refused keys stay in force, and where their letters stay taken.
_REVERSED = KEYS[::-1]
_DEALS = 5  # so that some prompt needs each of the four keys
_TRIED_IN_A_ROW = (Input.TOO_FEW, Input.REPEATED, Input.NO_LETTER, Input.JUNK)


class Question:
    """The steps from ``first`` to ``last`` of an opening: one prompt, or one for each key."""

    def __init__(self, player: Player, topic: Topic, steps: Steps, first: int, last: int) -> None:
        self.player, self.topic, self.screen = player, topic, steps[first].screen
        lines = list(answers(steps))
        self.good = lines[first : last + 1]
        self.before, self.after = lines[:first], lines[last + 1 :]

    def answer(self, *lines: str) -> Recording:
        return self.player.start([*self.before, *lines])

    def finish(self, *lines: str) -> Recording:
        """Answer with some lines, and then give the rest of the opening."""
        return self.answer(*lines, *self.after)

    def _state(self, run: Recording) -> object:
        """Return a value that is equal for runs that have come to the same prompt, or end."""
        # Odd keys make an odd prompt, so a board that has only now come counts too.
        is_dealt = latest_board([run.screen]) not in (None, latest_board(self.answer().screens))
        if self.player.asks_for_move(run) or (is_dealt and not run.ending):
            return Topic.MOVE
        return run.prompt_id, run.ending and (run.ending.kind, run.ending.error)

    def is_accepted(self, *lines: str) -> bool:
        """Tell whether some lines lead at once to where a good answer does."""
        return self._state(self.answer(*self.good)) == self._state(self.answer(*lines))

    def _reaches_game(self, *lines: str) -> bool:
        return self._state(self.finish(*self.good)) == self._state(self.finish(*lines))

    def _keys_work(self, run: Recording, letters: str) -> bool:
        """Tell whether a game has begun in which some letters make all the moves."""
        grid = read_deal(self.player, run, ()).grid
        if not grid or run.ending or not self.player.keys:
            return False
        table = str.maketrans(KEYS + KEYS.upper(), letters + letters.upper())
        game = self.player.play(grid, run)
        game.keys = {move: key.translate(table) for move, key in game.keys.items()}
        return game.walk(every_direction(grid, self.player.failed_moves))

    @cached_property
    def _is_playable(self) -> bool:
        return self._keys_work(self.finish(*self.good), KEYS)

    def game_works(self, lines: Sequence[str], letters: str = KEYS) -> bool:
        """Tell whether these lines and the rest of the opening do what good answers do."""
        if self._is_playable:
            return self._keys_work(self.finish(*lines), letters)
        return self._reaches_game(*lines)

    def try_good(self, kind: Input, lines: Sequence[str], letters: str = KEYS) -> Attempt:
        """Type an answer that should work, and then use its letters."""
        effect, run = Effect.ACCEPTED, self.finish(*lines)
        if not self.game_works(lines, letters):
            if self.player.messages([self.answer(lines[0]).screen]):
                lines = lines[:1]  # the first letter is refused
            if self.is_accepted(*lines):
                run = self.answer(*lines, *self.after, *letters)
                effect = Effect.CRASHED if run.has_crashed else Effect.GOES_WRONG
            else:
                run = self.answer(*lines)
                effect = Effect.of_end(run) if run.ending else Effect.REFUSED
        return Attempt(self.topic, kind, effect, run, len(self.before))

    def try_bad(self, kind: Input, bad: Sequence[str], rest: Sequence[str] = ()) -> Attempt:
        """Type lines that end in a bad one. With ``rest``, they would be a whole answer."""
        effect, run = self._effect(list(bad), list(rest))
        return Attempt(self.topic, kind, effect, run, len(self.before) + len(bad) - 1)

    def _effect(self, bad: list[str], rest: list[str]) -> tuple[Effect, Recording]:
        whole, run = bad + rest, self.answer(*bad)
        if run.ending and (rest or not self.is_accepted(*bad)):
            return Effect.of_end(run), run
        again = self.good[-len(rest) - 1 :]  # the good lines, from the bad one's place on
        restarts = [self.good, self.before + self.good, ["y", *self.good]]
        if self.is_accepted(*whole):
            if self._reaches_game(*whole) or self.finish(*whole).ending:
                return self._acceptance(whole)
            # Some check only when they have all their answers.
            return self._refusal(whole + self.after, restarts) or self._acceptance(whole)
        # Some ask for the one line again, some pause, and some start again from the top.
        if refusal := self._refusal(bad, [again, ["", *again], *restarts]):
            return refusal
        if (run := self.answer(*whole)).ending:
            return Effect.of_end(run), run
        # Some check only when they have all four letters.
        return self._refusal(whole, [*restarts, again[:1]]) or self._failed_retry(whole)

    def _acceptance(self, bad: list[str]) -> tuple[Effect, Recording]:
        """Return what comes of bad lines that were taken. A crash may need a certain deal."""
        for seed in range(self.player.seed, self.player.seed + _DEALS):
            run = self.player.start(self.before + bad + self.after, seed)
            if run.has_crashed:
                if self.player.start(self.before + self.good + self.after, seed).has_crashed:
                    break
                return Effect.CRASHES_LATER if self.topic is Topic.KEYS else Effect.CRASHED, run
        return Effect.ACCEPTED, self.finish(*bad)

    def _refusal(self, bad: list[str], retries: list[list[str]]) -> tuple[Effect, Recording] | None:
        """Return how some bad lines were refused, if any way of trying again then works."""
        retry = next((each for each in retries if self.game_works(bad + each)), None)
        if retry is None:
            return None
        run, first = self.finish(*bad, *retry), len(self.before) + len(bad)
        # The very lines are compared, since a message may be the prompt with a "!".
        message = _lines(run.screens[first : first + len(retry)])
        message -= _lines(self.finish(*self.good).screens)
        return Effect.REFUSED if message else Effect.IGNORED, run.until(first)

    def _failed_retry(self, bad: list[str]) -> tuple[Effect, Recording]:
        """Return what becomes of a good answer that follows a bad one, and does not work."""
        player, lines = self.player, bad + self.good
        run = self.finish(*lines) if self.is_accepted(*lines) else self.answer(*lines)
        if is_playing := player.asks_for_move(run):
            run = player.type(run, *player.keys.values())
        if run.ending:
            return Effect.of_end(run), run
        # A prompt that does not take a good answer may want one letter, or a yes.
        is_stuck = self._state(player.type(run, "m", "y", "")) == self._state(self.answer(*bad))
        is_sure = len(self.good) == 1 and (is_playing or is_stuck)
        return Effect.GOES_WRONG if is_sure else Effect.UNCLEAR, run


def _lines(screens: Iterable[str]) -> set[str]:
    lines = {line.strip() for screen in screens for line in read_screen(screen).rest.split("\n")}
    return lines - {""}


def try_questions(player: Player, steps: Steps) -> Iterator[Attempt]:
    """Yield the response to each careless answer at each prompt of an opening."""
    if places := [at for at, step in enumerate(steps) if step.gives_keys]:
        attempts = list(_try_keys(Question(player, Topic.KEYS, steps, places[0], places[-1])))
        # If every answer crashes it, a good one too, nothing is learnt of bad ones.
        if not all(attempt.run.has_crashed for attempt in attempts):
            yield from attempts
    for at, step in enumerate(steps):
        if step.topic in (Topic.SIZE, Topic.MENU):
            yield from _try_setting(Question(player, step.topic, steps, at, at))
        if step.topic in (Topic.OTHER, Topic.MENU):
            yield from _try_choice(Question(player, Topic.MENU, steps, at, at))


def _try_keys(question: Question) -> Iterator[Attempt]:
    def giving(letters: str) -> list[str]:
        return [line.translate(str.maketrans(KEYS, letters)) for line in question.good]

    first, *rest = question.good
    yield question.try_good(Input.OTHER_LETTERS, giving(_OTHER_KEYS), _OTHER_KEYS)
    yield question.try_good(Input.COMMAND_LETTERS, giving(_COMMAND_KEYS), _COMMAND_KEYS)
    yield question.try_good(Input.OTHER_CASE, giving(KEYS.upper()))
    yield question.try_good(Input.PADDED, [f" {first.replace(' ', '  ', 1)} ", *rest])
    if not rest:
        yield from _try_keys_on_one_line(question, separator=first[1:].partition(KEYS[1])[0])
    elif len(question.good) == len(KEYS):
        yield from _try_keys_one_by_one(question)


def _with_one_bad(letters: str) -> Iterator[tuple[Input, int, list[str]]]:
    """Yield four letters with one of them changed: the kind of mistake, its place, and the four."""
    changes = [
        *((Input.REPEATED, later, letters[first]) for first, later in combinations(range(4), 2)),
        (Input.REPEATED_IN_OTHER_CASE, 1, letters[0].upper()),
        (Input.NO_LETTER, 0, "?"),
        *((Input.NO_LETTER, place, "1") for place in range(4)),
        (Input.TWO_LETTERS, 3, "mn"),
        (Input.ACCENTED, 0, "\N{LATIN SMALL LETTER E WITH ACUTE}"),
    ]
    for kind, place, letter in changes:
        yield kind, place, [*letters[:place], letter, *letters[place + 1 :]]


def _try_keys_on_one_line(question: Question, separator: str) -> Iterator[Attempt]:
    bad: list[tuple[Input, Sequence[str]]] = [
        (Input.TOO_FEW, _REVERSED[:3]),
        (Input.TOO_MANY, _REVERSED + "m"),
        (Input.TOO_MANY, _REVERSED + _REVERSED[-1]),
        *((kind, letters) for kind, _, letters in _with_one_bad(_REVERSED)),
    ]
    if not wording.accepts_any_answer(question.screen):
        bad.append((Input.EMPTY, ""))
    return _try_lines(question, [(kind, separator.join(letters)) for kind, letters in bad])


def _try_keys_one_by_one(question: Question) -> Iterator[Attempt]:
    for kind, place, letters in ((Input.EMPTY, 0, ["", *KEYS[1:]]), *_with_one_bad(KEYS)):
        bad, rest = letters[: place + 1], letters[place + 1 :]
        attempt = question.try_bad(kind, bad, rest)
        yield attempt
        is_refused = attempt.effect is Effect.REFUSED
        if place == 1 and is_refused and question.game_works([*bad, *KEYS[place:]]):
            yield question.try_bad(Input.SECOND, [*bad, bad[-1]], rest)


def _try_setting(question: Question) -> Iterator[Attempt]:
    """Try bad answers for the size. Where any answer may do, only a crash is told."""
    (good,) = question.good
    yield question.try_good(Input.PADDED, [f" {good} "])
    # A program that asks for the side may well allow 6. A large number could take long to deal.
    number = "-7" if good in ("3", "4") else min("675", key=question.screen.count)
    bad = [(Input.JUNK, "zz"), (Input.EMPTY, ""), (Input.JUNK, number), (Input.INNER_SPACE, "7 7")]
    is_free = question.topic is Topic.MENU or wording.accepts_any_answer(question.screen)
    for attempt in _try_lines(question, bad):
        if not is_free or attempt.effect is Effect.CRASHED:
            yield attempt


def _try_choice(question: Question) -> Iterator[Attempt]:
    """Try junk where a prompt lists its answers. It may stand for one of them, but for no more."""
    offered = wording.listed_answers(question.screen)
    if len(offered) < 2 or wording.accepts_any_answer(question.screen):
        return
    run, at = question.answer("zz"), len(question.before)
    message = _lines([run.screen]) - _lines(question.answer(each).screen for each in offered)
    if run.has_crashed:
        yield Attempt(question.topic, Input.JUNK, Effect.CRASHED, run, at)
    elif message and not run.ending and question.is_accepted("zz"):
        yield Attempt(question.topic, Input.JUNK, Effect.ACCEPTED, run, at)


def _try_lines(question: Question, lines: list[tuple[Input, str]]) -> Iterator[Attempt]:
    """Try each bad line, then each two kinds in a row: many check the second answer less well."""
    refused = {}
    for kind, line in lines:
        attempt = question.try_bad(kind, [line])
        yield attempt
        if attempt.effect is Effect.REFUSED and kind in _TRIED_IN_A_ROW:
            refused[kind, line.lstrip("-").isdigit()] = line
    # After a pause, or from the top, the second line would answer some other prompt.
    direct = [line for line in refused.values() if question.game_works([line, *question.good])]
    for pair in permutations(direct * 2 if len(direct) == 1 else direct, 2):
        yield question.try_bad(Input.SECOND, pair)
