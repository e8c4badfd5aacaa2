"""Making valid moves on every square, careless ones, a winning game, and a very long one."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from puzzlequest.core.grid import SLIDES, opposite
from puzzlequest.grading.slide import wording
from puzzlequest.grading.slide.grid import Grid
from puzzlequest.grading.slide.observations import (
    Attempt,
    Effect,
    Input,
    MovePrompt,
    Observations,
    Topic,
    Win,
)
from puzzlequest.grading.slide.probe.player import Game, Player
from puzzlequest.grading.slide.probe.routes import grids_along, move_and_undo, route_to, solution
from puzzlequest.grading.slide.recording import Recording
from puzzlequest.grading.slide.screen import read_screen
from puzzlequest.solvers.slide.search import distance

Script = tuple[Input, ...]
"""Careless lines to type in a row, where a move is due."""

LONG_GAME = 1000  # moves; Python allows fewer nested calls than that
_MAX_TRIES = 4  # deals, to reach one square or to win
_LAST_MOVES = 5  # some programs call a board solved a few moves early
_GOOD = (Input.OTHER_CASE, Input.PADDED)
_BAD = (Input.NO_KEY, Input.NO_LETTER, Input.EMPTY, Input.TWO_LETTERS, Input.INNER_SPACE)
SCRIPTS = (
    *((kind,) for kind in (*_BAD, Input.BLOCKED, *_GOOD)),
    # A prompt that asks again is often written apart from the first, and less well.
    *product((Input.NO_KEY, Input.BLOCKED), (Input.NO_KEY, Input.BLOCKED, Input.OTHER_CASE)),
)
_BRIEF = (Input.NO_KEY, Input.EMPTY, Input.INNER_SPACE, Input.BLOCKED, Input.OTHER_CASE)
BRIEF_SCRIPTS = tuple((kind,) for kind in _BRIEF)


class WonGame(NamedTuple):
    deal: MovePrompt
    moves: str
    win: Win


def visit_squares(player: Player, deals: Sequence[MovePrompt]) -> Iterator[Attempt]:
    """On each square make each valid move, and yield the response to each blocked one."""
    for square in range(deals[0].grid.side ** 2):
        if game := _reach(player, deals, square):
            game.type_ahead("".join(move + opposite(move) for move in game.grid.moves))
        for move in SLIDES:
            if game and move in game.grid.moves:
                is_back = game.walk(move + opposite(move)) and not game.is_over
                game = game if is_back else _reach(player, deals, square)
        if game:
            blocked = [game.keys[move] for move in SLIDES if move not in game.grid.moves]
            yield from _type_lines(game, [(Input.BLOCKED, key) for key in blocked])


def _reach(player: Player, deals: Sequence[MovePrompt], square: int) -> Game | None:
    """Bring the gap to a square in as few moves as any deal allows."""
    nearest = sorted(deals, key=lambda deal: distance(deal.grid.gap, square, deal.grid.side))
    for deal in nearest[:_MAX_TRIES]:
        if (route := route_to(deal.grid, square, player.failed_moves)) is not None:
            player.log_prompt(*deal)
            game = player.play(deal.grid, deal.run, is_logged=True)
            if game.walk(route) and not game.is_over:
                return game
    return None


def win_one(player: Player, deals: Sequence[MovePrompt]) -> WonGame | None:
    """Win a game, on another deal if a move goes wrong."""
    # The nearest to solved comes first, since the game is played again many times.
    nearest = sorted(deals, key=lambda deal: deal.grid.manhattan)
    for deal in [deal for deal in nearest if deal.grid.is_solvable][:_MAX_TRIES]:
        game = player.play(deal.grid, deal.run, is_logged=True)
        moves = solution(game.grid, player.failed_moves)
        game.walk(moves)
        if game.is_over:
            if player.hides_board and player.asks_for_move(game.run):
                return None  # with no board to go by, only the program can say that it is won
            player.replay_prompts.add(game.run.prompt_id)
            return WonGame(deal, moves[: game.moves], game.win())
    return None


def win_with_last_row_wrong(player: Player, deal: MovePrompt) -> Win | None:
    """Play to a board that is solved but for its last row. Return the win, if it is called one."""
    if deal.grid.side == 3:
        return None  # no moves exchange the two tiles of its last row
    # Solving the board with three tiles renamed leaves those three in each other's places.
    renamed = {13: 14, 14: 15, 15: 13}
    moves = solution(Grid.of([renamed.get(t, t) for t in deal.grid.cells]), player.failed_moves)
    game = player.play(deal.grid, deal.run)
    game.walk(moves)
    return game.win() if game.is_over and not game.grid.is_in_order else None


def try_careless_lines(
    player: Player, seen: Observations, deal: MovePrompt, moves: str, scripts: Sequence[Script]
) -> list[Script]:
    """Try each script in the first few of some moves, and return those that did no harm."""
    turns = _turns_at_an_edge(deal, moves)[:2]  # the first turn is often written apart
    harmless: list[Script] = []
    for script in scripts if turns else ():
        if len(script) > 1 and any((kind,) not in harmless for kind in script):
            continue  # a line that does harm alone would be blamed on the other
        plan = dict.fromkeys(turns, script)
        _, attempts = _play_carelessly(player, deal, moves[: turns[-1] + 2], plan)
        seen.attempts += attempts
        if all(map(_is_harmless, attempts)):
            harmless.append(script)
    return harmless


def win_carelessly(player: Player, seen: Observations, won: WonGame, scripts: list[Script]) -> None:
    """Win a game again with many scripts on the way and, if it ends otherwise, with each alone."""
    turns = _turns_at_an_edge(won.deal, won.moves)
    while scripts:
        plan = dict(zip(turns, scripts, strict=False))
        scripts = scripts[len(plan) :]
        game, _ = _play_carelessly(player, won.deal, won.moves, plan)
        if game.is_over and game.screens == won.win.screens:
            continue
        for script in plan.values():
            alone = dict.fromkeys((turns[0], turns[-1]), script)
            game, attempts = _play_carelessly(player, won.deal, won.moves, alone)
            seen.attempts += attempts
            if game.is_over and attempts:
                seen.careless_wins.append((attempts[len(script) - 1], game.win()))


def _turns_at_an_edge(deal: MovePrompt, moves: str) -> list[int]:
    """List the turns of a game at which some move is blocked, but for the last few."""
    grids = grids_along(deal.grid, moves[:-_LAST_MOVES]) if moves else []
    return [at for at, grid in enumerate(grids) if len(grid.moves) < len(SLIDES)]


def _play_carelessly(
    player: Player, deal: MovePrompt, moves: str, plan: Mapping[int, Script]
) -> tuple[Game, list[Attempt]]:
    """Make moves, with a script at each turn that the plan numbers, until harm is done."""
    game, attempts = player.play(deal.grid, deal.run), list[Attempt]()
    for at, script in plan.items():
        if not game.walk(moves[game.moves : at]) or game.is_over:
            break
        lines = [(kind, _careless_line(game, kind, moves[at])) for kind in script]
        attempts += _type_lines(game, lines, moves[at])
        if not _is_harmless(attempts[-1]):
            return game, attempts
    else:
        game.walk(moves[game.moves :])
    if not attempts or game.is_over or game.moves == len(moves):
        return game, attempts
    # A good move has failed. The last careless line is to blame, unless it brought a question.
    effect = Effect.CRASHED if game.run.has_crashed else Effect.GOES_WRONG
    is_asked = not game.run.has_crashed and wording.yes_and_no(game.run.screen)
    if is_asked and game.run.prompt_id not in player.replay_prompts:
        return game, [attempts[-1]._replace(effect=Effect.UNCLEAR)]
    return game, [*attempts, attempts[-1]._replace(effect=effect, run=game.run)]


def _careless_line(game: Game, kind: Input, move: str) -> str:
    mentioned = [word for screen in game.run.screens for word in wording.tokens(screen)]
    key, spare = game.keys[move], min("gzo", key=mentioned.count)
    return {
        Input.NO_KEY: spare,
        Input.NO_LETTER: "7",
        Input.EMPTY: "",
        Input.TWO_LETTERS: "".join(sorted(game.keys.values())[1:3]),
        Input.INNER_SPACE: f"{key} {spare}",
        Input.BLOCKED: next(game.keys[each] for each in SLIDES if each not in game.grid.moves),
        Input.OTHER_CASE: key.swapcase(),
        Input.PADDED: f" {key} ",
    }[kind]


def _type_lines(game: Game, lines: list[tuple[Input, str]], move: str = "") -> Iterator[Attempt]:
    """Type careless lines until one does harm. Those of the good kinds stand for ``move``."""
    turn = wording.templates(game.screens)
    for nth, (kind, line) in enumerate(lines):
        at, grid = len(game.run.typed), game.grid
        if kind in _GOOD:
            is_accepted = game.move(move, line)
        else:
            is_accepted = read_screen(game.type(line)).replaces(grid)
            game.answer_mid_game_question(grid)
            kind = Input.SECOND if nth else kind
        if game.run.ending:
            effect = Effect.of_end(game.run)
        elif is_accepted:
            effect = Effect.ACCEPTED
        else:  # a message is a line that the turn did not begin with
            has_message = wording.templates(game.screens) - turn
            effect = Effect.REFUSED if has_message else Effect.IGNORED
        attempt = Attempt(Topic.MOVE, kind, effect, game.run, at, grid)
        yield attempt
        if not _is_harmless(attempt):
            return


def _is_harmless(attempt: Attempt) -> bool:
    if attempt.input in _GOOD:
        return attempt.effect is Effect.ACCEPTED
    return attempt.effect in (Effect.REFUSED, Effect.IGNORED)


def play_long_game(player: Player, deal: MovePrompt) -> Recording:
    """Move and undo for longer than a program lasts that calls itself for each move."""
    moves = move_and_undo(deal.grid, player.failed_moves) * (LONG_GAME // 2)
    if not player.pauses_after_moves:  # then no screen needs to be read
        return player.type(deal.run, *(player.keys[move] for move in moves))
    game = player.play(deal.grid, deal.run)
    game.walk(moves)
    return game.run
