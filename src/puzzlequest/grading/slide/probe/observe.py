"""The order of play: each stage uses what the earlier ones have learnt of the program."""

from collections.abc import Sequence
from functools import partial

from puzzlequest.core.errors import PuzzleError
from puzzlequest.grading.edition import Edition
from puzzlequest.grading.runner.process import Program
from puzzlequest.grading.slide import wording
from puzzlequest.grading.slide.observations import (
    Deal,
    Effect,
    MovePrompt,
    Observations,
    Opening,
    Steps,
    Topic,
)
from puzzlequest.grading.slide.probe import after_win, controls, moves
from puzzlequest.grading.slide.probe.deals import choose_size, deal_many, has_levels, read_deal
from puzzlequest.grading.slide.probe.opening import answers, find_opening
from puzzlequest.grading.slide.probe.player import Player
from puzzlequest.grading.slide.probe.questions import try_questions
from puzzlequest.grading.slide.probe.routes import move_and_undo
from puzzlequest.grading.slide.recording import Recorder, Recording
from puzzlequest.grading.slide.screen import SIDES, latest_board

DEALS = 40  # of each size; a fault that shows one time in eight escapes once in 200


def observe(program: Program, edition: Edition, seed: int) -> Observations:
    """Play a program in all the ways that the checks need."""
    recorder, seeds = Recorder(program), range(seed * DEALS, (seed + 1) * DEALS)
    opening = _find_game(recorder, seeds[:3])
    seen = Observations(program.source, edition, opening)
    if not (opening.starts_game or opening.run.ending):
        return seen
    if opening.run.grid != recorder.record_afresh(opening.run).grid:
        raise PuzzleError("The program's shuffles cannot be made to repeat")
    first_prompts = (recorder.record(each, answers(opening.steps)) for each in seeds[:8])
    player = Player(recorder, opening, controls.all_keys(opening, first_prompts))
    _learn_usual_turn(player, opening.run)
    steps = opening.steps
    if (first := read_deal(player, opening.run, steps)).grid:
        sizes = [choose_size(player, steps, side, seeds) for side in SIDES]
        seen.sizes = [deal for deal in sizes if deal.side**2 - 1 in edition.sizes]
        chosen = [deal for deal in seen.sizes if deal.grid] or [first]
        seen.deals = [deal for each in chosen for deal in deal_many(player, each, seeds)]
        steps = _relabel_settings(chosen[0].steps, sizes)
        seen.has_levels = has_levels(player, chosen[0], steps)
        if player.keys:
            _play(player, seen, chosen)
    seen.prompts = sorted(player.prompts.values(), key=lambda each: len(each.run.typed))
    seen.turns = sorted(player.turns.values(), key=lambda each: len(each.run.typed))
    if player.keys:
        seen.controls = controls.name_keys(player.keys, opening, seen.prompts)
    seen.attempts += try_questions(player, steps)
    if seen.choices:
        seen.failed_quits += after_win.quit_after_refusals(player, seen.choices[0], seen.attempts)
    return seen


def _find_game(recorder: Recorder, seeds: Sequence[int]) -> Opening:
    """Search for the way in, and again with another seed if the deal may be what hinders it."""
    found = []
    for seed in seeds:
        opening = find_opening(partial(recorder.record, seed))
        found.append(opening)
        screens = opening.run.screens
        is_won = any(latest_board([each]) and wording.announces_win([each]) for each in screens[1:])
        is_playable = len(opening.keys) == len(controls.KEYS) and not is_won
        if is_playable or not (opening.run.grid or opening.run.has_crashed):
            break
    return max(found, key=lambda each: (each.starts_game, len(each.keys), -len(each.steps)))


def _learn_usual_turn(player: Player, run: Recording) -> None:
    """Teach a player the prompts and lines of a first move and its undoing."""
    if player.keys and (grid := run.grid):
        game = player.play(grid, run)
        for move in move_and_undo(grid, ()):
            if not game.move(move) or game.is_over:
                break
            player.usual_lines |= wording.templates(game.screens)
            player.learn_move_prompt(game.run)
            player.pauses_after_moves |= len(game.screens) > 1


def _relabel_settings(steps: Steps, sizes: Sequence[Deal]) -> Steps:
    """Return the steps with SIZE on the one whose answer changed the size, and on no other.

    If only one size was found, a step keeps that topic when its prompt speaks of sizes.
    """
    found = [deal.steps for deal in sizes if deal.grid]
    labelled = []
    for at, step in enumerate(steps):
        topic = step.topic
        names_size = wording.asks_for_size(wording.prompt_line(step.screen))
        if len({each[at].answer for each in found}) > 1:
            topic = Topic.SIZE
        elif topic is Topic.SIZE and not (len(found) == 1 and names_size):
            topic = Topic.MENU
        labelled.append(step._replace(topic=topic))
    return tuple(labelled)


def _playable(player: Player, deals: Sequence[Deal], side: int) -> list[MovePrompt]:
    """Return the deals of a side that wait for a move: only whole boards, if there are any."""
    waiting = [
        MovePrompt(deal.grid, deal.run)
        for deal in deals
        if deal.grid and deal.side == side and not deal.run.ending
        if not deal.grid.is_in_order or player.asks_for_move(deal.run)
    ]
    whole = [each for each in waiting if not each.grid.missing]
    return [each for each in whole if not each.grid.is_in_order] or whole or waiting


def _play(player: Player, seen: Observations, chosen: Sequence[Deal]) -> None:
    """Play on the deals of each chosen size."""
    games: list[moves.WonGame] = []
    first_size: list[MovePrompt] = []
    for size in chosen:
        if deals := _playable(player, seen.deals, size.side):
            first_size = first_size or deals
            seen.attempts += moves.visit_squares(player, deals)
            if won := moves.win_one(player, deals):
                games.append(won)
                after_win.record_win(player, seen, won.win, size.steps)
                if early := moves.win_with_last_row_wrong(player, won.deal):
                    seen.wins.append(early)
    # Many write the game out again for the other size, so that gets a shorter round.
    for won, scripts in zip(games, (moves.SCRIPTS, moves.BRIEF_SCRIPTS), strict=False):
        harmless = moves.try_careless_lines(player, seen, won.deal, won.moves, scripts)
        moves.win_carelessly(player, seen, won, harmless)
    if seen.choices:
        after_win.play_again(player, seen, chosen)
    if any(turn.effect is Effect.MOVED for turn in player.turns.values()):
        seen.long_game = moves.play_long_game(player, first_size[0])
        if not games:
            deal = min(first_size, key=lambda each: len(each.grid.moves))
            route = move_and_undo(deal.grid, player.failed_moves) * 4
            moves.try_careless_lines(player, seen, deal, route, moves.SCRIPTS)
