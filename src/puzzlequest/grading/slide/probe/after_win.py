"""After a win: trying the answers to the question that follows, and playing more games.

Each answer is tried on a run that wins the same game again. Those that the prompt offers
are all tried; guesses are added only while no answer has ended the program, or none has begun a
game. An answer that leads to further prompts is followed with the search of the opening, which
first tries what led into the first game.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from puzzlequest.grading.slide import wording
from puzzlequest.grading.slide.observations import (
    Attempt,
    Deal,
    Effect,
    Input,
    Observations,
    ReplayChoice,
    Reply,
    Step,
    Steps,
    Topic,
    Win,
)
from puzzlequest.grading.slide.probe.deals import other_sizes, read_deal
from puzzlequest.grading.slide.probe.opening import answers, explore
from puzzlequest.grading.slide.probe.player import Player
from puzzlequest.grading.slide.probe.routes import solution
from puzzlequest.grading.slide.recording import Recording
from puzzlequest.grading.slide.screen import latest_board, read_screen
from puzzlequest.grading.slide.wording import Purpose

LATER_GAMES = 5  # later deals that are unsolvable half the time escape once in 32
_GUESSES = ("y", "n", "q", "1", "2", "8", "3", "yes", "no", "", "0", "c", "r", "quit", "exit")
_WANTED = (Effect.ENDED, Effect.NEW_GAME)
_MAX_VISITS = 30


def record_win(player: Player, seen: Observations, win: Win, opening: Steps) -> None:
    """Log a first game's win, and try what follows it."""
    seen.wins.append(win)
    if win.leads_to_question:
        _try_choice(player, seen, win, opening)
    elif not (win.is_noticed or win.run.ending):  # some look at the board only after the next key
        game = player.play(win.grid, win.run)
        game.type(player.keys[win.grid.moves[0]])
        if wording.announces_win(game.win().messages):
            seen.late_wins.append(game.win()._replace(moves=win.moves))


def _try_choice(player: Player, seen: Observations, win: Win, opening: Steps) -> None:
    """Log what the answers after a win do. Those that worked after the first win are tried too."""
    offered, words = _offered(win.run.screen), wording.prompt_words(win.run.screen)
    replies = {each: _reply(player, win, each, offered[each], opening) for each in offered}
    worked = [first.leading_to(effect) for first in seen.choices[:1] for effect in _WANTED]
    known = [each[0].answer for each in worked if each]
    # If the first question lacks an answer, that is charged, and a later one needs no search.
    guesses = (*words[:4], *answers(opening), *_GUESSES, *words) if all(worked) else ()
    followed = set[str]()
    for answer in dict.fromkeys((*known, *guesses)):
        found = {effect for reply in replies.values() for effect in reply.effects}
        if answer in replies or (found.issuperset(_WANTED) and answer not in known):
            continue
        run = player.type(win.run, answer)
        # Guesses that lead to the same further prompt are alike.
        if run.ending or run.prompt_id == win.run.prompt_id or run.prompt_id not in followed:
            followed.add(run.prompt_id)
            replies[answer] = _reply(player, win, answer, None, opening)
    seen.choices.append(ReplayChoice(win, opening, tuple(replies.values())))


def _offered(screen: str) -> dict[str, Purpose]:
    """Return the answers of the question on a screen, which starts below any talk of the win."""
    *above, last = ("", *read_screen(screen).below[-6:])
    won = max((at for at, line in enumerate(above) if wording.announces_win([line])), default=0)
    return dict(islice(wording.offered_answers([*above[won + 1 :], last]).items(), 6))


def _reply(player: Player, win: Win, answer: str, purpose: Purpose | None, opening: Steps) -> Reply:
    """Follow an answer after a win through any further prompts."""
    effects: dict[Effect, Recording] = {}
    nodes = explore(lambda lines: player.type(win.run, answer, *lines), _MAX_VISITS, opening)
    for steps, run, cost in nodes:
        effect = _effect(player, win, run)
        if not steps and not effect:
            if end := _end_after(player, run):
                effects[Effect.ENDED] = end
        elif steps and effect in (Effect.ENDED, Effect.CRASHED):
            if not cost:  # a wild guess at a further prompt says nothing of the first answer
                effects.setdefault(effect, run)
        elif effect:
            way = (Step(Topic.REPLAY, answer, win.run.screen), *steps)
            return Reply(answer, purpose, effects | {effect: run}, way)
    return Reply(answer, purpose, effects or {Effect.UNCLEAR: win.run})


def _effect(player: Player, win: Win, now: Recording) -> Effect | None:
    """Say what the lines typed since a win have led to; None if to some further prompt."""
    if now.ending:
        return Effect.of_end(now)
    screens = now.screens[len(win.run.screens) :]
    grid = latest_board(screens)
    if player.asks_for_move(now):
        is_old = grid.cells == win.grid.cells if grid else not now.shown.has_numbers
        return Effect.OLD_BOARD if is_old else Effect.NEW_GAME
    if now.prompt_id != win.run.prompt_id:
        return None
    said = player.messages([now.screen])
    # A menu that is shown again may speak of winning too, but then in the same words.
    is_same_menu = not grid and len(screens) == 1 and set(said) <= set(win.messages)
    is_won_again = wording.announces_win(said[:-1]) and not is_same_menu
    return Effect.OLD_BOARD if is_won_again else Effect.REFUSED


def _end_after(player: Player, now: Recording) -> Recording | None:
    """Return a run in which a further prompt, such as a menu or "Really?", ends the program."""
    is_new = now.prompt_id not in player.opening_prompts
    offered = [each for each, what in _offered(now.screen).items() if what is not Purpose.AGAIN]
    enter = [""] if is_new or wording.is_pause(now.screen) else []
    guesses = [now.typed[-1], "y", *wording.prompt_words(now.screen)[:4]]
    for answer in offered + enter + (guesses if is_new and not offered else []):
        run = player.type(now, answer)
        if wording.is_pause(run.screen):
            run = player.type(run, "")
        if run.ending and not run.has_crashed:
            return run
    return None


def play_again(player: Player, seen: Observations, sizes: Sequence[Deal]) -> None:
    """Go on from the first win to later games of each size, and to the question after a second."""
    choice = seen.choices[0]
    seen.attempts += _try_junk(player, choice.win)
    if not (again := choice.leading_to(Effect.NEW_GAME)):
        return
    ways = [_way_to_size(player, seen, again[0].steps, size) for size in sizes]
    first, *others = [way for way in ways if way] or [again[0].steps]
    _play_on(player, seen, choice.win, [first] * LATER_GAMES)
    later = [win for win in seen.wins if win.earlier_moves]
    if later and later[0].leads_to_question:
        _try_choice(player, seen, later[0], choice.opening)
    for other in others:  # twice, since it may have a count or a board of its own to reset
        _play_on(player, seen, choice.win, [other, other, first])


def _try_junk(player: Player, win: Win) -> Iterator[Attempt]:
    """Yield the bad answers after a win that crash the program, or resume the solved game."""
    for kind, line in ((Input.JUNK, "zz"), (Input.EMPTY, "")):
        run, at = player.type(win.run, line), len(win.run.typed)
        is_bad = line and not wording.accepts_any_answer(win.run.screen)
        if run.has_crashed:
            yield Attempt(Topic.REPLAY, kind, Effect.CRASHED, run, at)
        elif is_bad and _effect(player, win, run) is Effect.OLD_BOARD:
            yield Attempt(Topic.REPLAY, kind, Effect.GOES_WRONG, run, at)


def _way_to_size(player: Player, seen: Observations, steps: Steps, size: Deal) -> Steps | None:
    """Return answers after the first win that give a size, or that crash in asking for it.

    If there are none, log the deals that follow the very answer which gave that size at first.
    """
    won, deals = seen.choices[0].win.run, []
    for way in (steps, *islice(other_sizes(steps), 6)):
        deal = read_deal(player, player.type(won, *answers(way)), way, since=len(won.screens))
        if deal.side == size.side:
            return way
        deals.append(deal)
    wanted = _size_answers(size.steps)
    if wanted and any(each.grid and _size_answers(each.steps) != wanted for each in seen.sizes):
        seen.wrong_sizes += [d for d in deals if d.grid and _size_answers(d.steps) == wanted]
    is_asked = len(deals) > 1 and any(wording.asks_for_size(step.screen) for step in steps)
    return deals[1].steps if is_asked and deals[1].run.has_crashed else None


def _size_answers(steps: Steps) -> dict[str, str]:
    """Return the answer to each prompt that itself speaks of sizes."""
    asked = {wording.prompt_line(step.screen): step.answer for step in steps}
    return {prompt: asked[prompt] for prompt in asked if wording.asks_for_size(prompt)}


def _play_on(player: Player, seen: Observations, win: Win, series: Sequence[Steps]) -> None:
    """Ask for each of some games in one run, and log their deals, wins and any failed turn."""
    run, earlier_moves = win.run, win.moves
    for steps in series:
        deal = read_deal(player, player.type(run, *answers(steps)), steps, since=len(run.screens))
        seen.later_deals.append(deal)
        if not deal.grid or not deal.grid.is_solvable or not player.asks_for_move(deal.run):
            return
        game = player.play(deal.grid, deal.run)
        if not game.walk(solution(deal.grid, player.failed_moves)) and game.last_turn:
            seen.later_turns.append(game.last_turn)
        if not game.is_over:
            return
        seen.wins.append(game.win(earlier_moves))
        run = game.run
        earlier_moves += game.moves
        if run.ending or run.prompt_id != win.run.prompt_id:
            return


def quit_after_refusals(
    player: Player, choice: ReplayChoice, attempts: Sequence[Attempt]
) -> Iterator[Attempt]:
    """Win and quit after a refused line at each prompt, and yield the runs that fail to end.

    A program that asks again by calling itself may go back to the refused line at the end.
    """
    won, quits = choice.win.run, choice.leading_to(Effect.ENDED)
    refused: dict[Topic, Attempt] = {}
    for attempt in attempts:
        before = attempt.run.typed[:-1]
        is_same_deal = attempt.topic is not Topic.MOVE or attempt.run.seed == won.seed
        is_on_the_way = is_same_deal and won.typed[: len(before)] == before
        if attempt.effect is Effect.REFUSED and is_on_the_way:
            refused.setdefault(attempt.topic, attempt)
    for attempt in refused.values() if quits else ():
        bad = attempt.run.typed
        for rest in (won.typed[len(bad) - 1 :], won.typed):  # it may start again from the top
            run = player.start([*bad, *rest], won.seed)
            if not run.ending and run.prompt_id == won.prompt_id:
                run = player.type(run, *quits[0].effects[Effect.ENDED].typed[len(won.typed) :])
                if run.has_crashed or not run.ending:
                    yield attempt._replace(run=run)
                break
