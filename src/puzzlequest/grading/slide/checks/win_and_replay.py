"""Point 6: the win is announced, and the player chooses another game or the end."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from puzzlequest.grading.faults import Fault
from puzzlequest.grading.scheme import Severity
from puzzlequest.grading.slide import wording
from puzzlequest.grading.slide.checks.point import HALF, WHOLE, Point
from puzzlequest.grading.slide.grid import puzzle_name
from puzzlequest.grading.slide.observations import Effect, Observations, ReplayChoice, Win
from puzzlequest.grading.slide.wording import Purpose

POINT = Point("win_and_replay")

_NEAR = 2  # moves from solved
_PROMISES = {
    Purpose.QUIT: (Effect.ENDED, "end the program"),
    Purpose.AGAIN: (Effect.NEW_GAME, "start another game"),
}
_INSTEAD = {
    Effect.ENDED: "ends the program",
    Effect.NEW_GAME: "leads to another game",
    Effect.OLD_BOARD: "brings no new board",
    Effect.REFUSED: "only brings the same question again",
}


def faults(seen: Observations) -> Iterator[Fault]:
    yield from missed_wins(seen)
    for win in seen.wins:
        if not win.grid.is_in_order:
            title = "An unsolved board is called solved"
            yield POINT.fault("early-win", title, WHOLE, win.run, f"The board is {win.grid}.")
        if win.is_noticed and not _is_announced(win):
            yield POINT.fault("win-unsaid", "Nothing says that the puzzle is solved", HALF, win.run)
        if win.is_noticed and not win.leads_to_question:
            title = f"After a win{_when(win)} there is no choice between another game and the end"
            yield POINT.fault("no-choice", title, HALF, win.run)
    # Each of these would bring about the ones after it, so only the first is charged.
    yield from islice(chain(*map(_wrong_answers, seen.choices), _bad_later_deals(seen)), 1)
    yield from _bad_later_turns(seen)


def missed_wins(seen: Observations) -> Iterator[Fault]:
    for win in seen.wins:
        if win.run.has_crashed:
            yield POINT.crash(win.run, f"when the puzzle is solved{_when(win)}")
        elif not win.is_noticed:
            late = next((each for each in seen.late_wins if each.grid == win.grid), None)
            title = f"The solved {puzzle_name(win.grid.side)} is not noticed{_when(win)}"
            title += " until one more key is typed" if late else ""
            yield POINT.fault("win-missed", title, Severity.CRITICAL, (late or win).run)


def _is_announced(win: Win) -> bool:
    asked = "" if win.run.ending else wording.prompt_line(win.run.screen)
    if any(line != asked for line in win.messages) or wording.announces_win([asked]):
        return True
    # The question may share its line with a sentence, or with the count.
    return bool(re.search(r"[.!]\s*\w|\b[2-9]\d+\b", asked))


def _wrong_answers(choice: ReplayChoice) -> Iterator[Fault]:
    """Each offered answer does what the prompt says; one ends the program, and one plays again."""
    when = _when(choice.win)
    for answer, purpose, effects, _ in choice.replies:
        if purpose not in _PROMISES or _PROMISES[purpose][0] in effects:
            continue
        promise = _PROMISES[purpose][1]
        effect, run = next(iter(effects.items()))
        # "How to play" is no promise of a game, if another answer gives one.
        is_help = purpose is Purpose.AGAIN and effect is Effect.REFUSED
        if effect is Effect.CRASHED:
            yield POINT.crash(run, f"when asked to {promise}{when}")
        elif effect in _INSTEAD and not (is_help and choice.leading_to(Effect.NEW_GAME)):
            subject = f'The answer "{answer}"' if answer else "Pressing Enter"
            detail = f"The prompt offers it for that, and it {_INSTEAD[effect]}."
            title = f"{subject} does not {promise}{when}"
            yield POINT.fault("wrong-answer", title, HALF, run, detail)
    for purpose, (wanted, _) in _PROMISES.items():
        if not choice.leading_to(wanted):
            yield _no_answer_for(purpose, choice)


def _no_answer_for(purpose: Purpose, choice: ReplayChoice) -> Fault:
    """Return the fault of a question at which no answer served a purpose."""
    run, unclear = choice.win.run, choice.leading_to(Effect.UNCLEAR)
    offered = [reply for reply in choice.replies if reply.purpose]
    for reply in offered or choice.replies[:1]:
        if Effect.CRASHED in reply.effects:
            return POINT.crash(reply.effects[Effect.CRASHED], "on an answer after a win")
    if purpose is Purpose.QUIT:
        # A prompt may speak of quitting by some word that was not tried.
        is_hinted = not offered and wording.mentions_quitting([wording.prompt_line(run.screen)])
        is_unclear = any(reply.purpose is Purpose.QUIT for reply in unclear)
        name, is_sure = "no-quit", not (is_hinted or is_unclear)
    else:
        name, is_sure = "no-new-game", not unclear
        if is_sure and (stale := choice.leading_to(Effect.OLD_BOARD)):
            run = stale[0].effects[Effect.OLD_BOARD]
            return POINT.fault(name, "Another game has no new board", HALF, run)
    title = f"No answer was found to {_PROMISES[purpose][1]} after a win{_when(choice.win)}"
    detail = "The grader tried the words of the prompt, and answers such as y, n and q."
    return POINT.fault(name, title, HALF if is_sure else Severity.UNSETTLED, run, detail)


def _bad_later_deals(seen: Observations) -> Iterator[Fault]:
    """A new game of either size starts, and has a fresh board."""
    for deal in seen.wrong_sizes:
        title = f"A later game is the {puzzle_name(deal.side)}, though the other size was chosen"
        yield POINT.fault("no-new-game", title, HALF, deal.run)
    # What first games show too is chance, or the way that the board is drawn.
    is_chance = any(deal.grid and deal.grid.manhattan <= _NEAR for deal in seen.deals)
    is_readable = all(deal.grid for deal in seen.deals)
    for deal in seen.later_deals:
        if deal.run.has_crashed:
            yield POINT.crash(deal.run, "when asked for another game")
        elif deal.grid and deal.grid.is_solved and not is_chance:
            yield POINT.fault("no-new-game", "A later game starts already solved", HALF, deal.run)
        elif is_readable and not deal.grid and deal.run.shown.has_numbers:
            title = "A later game does not start with a board like the first game's"
            yield POINT.fault("no-new-game", title, HALF, deal.run)


def _bad_later_turns(seen: Observations) -> Iterator[Fault]:
    """Nothing of one game is left over to spoil the next."""
    for before, move, effect, run in seen.later_turns:
        if run.has_crashed:
            yield POINT.crash(run, "on a valid move in a later game")
        elif effect is not Effect.UNCLEAR:
            title = "A valid move goes wrong in a later game"
            detail = f"The board should now be {before.after(move)}."
            yield POINT.fault("later-game", title, HALF, run, detail)


def _when(win: Win) -> str:
    return " in a later game" if win.earlier_moves else ""
