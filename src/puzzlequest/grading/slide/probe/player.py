"""Playing a student's game once the way in is known, and logging every turn and prompt."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from puzzlequest.grading.slide import wording
from puzzlequest.grading.slide.grid import Grid
from puzzlequest.grading.slide.observations import Effect, MovePrompt, Opening, Turn, Win
from puzzlequest.grading.slide.probe.routes import Edge
from puzzlequest.grading.slide.recording import Recorder, Recording
from puzzlequest.grading.slide.screen import latest_board, read_screen


class Player:
    """What is known of one program, and the log of the games played with it."""

    def __init__(self, recorder: Recorder, opening: Opening, keys: Mapping[str, str]) -> None:
        run = opening.run
        self._recorder, self.keys, self.seed = recorder, keys, run.seed
        self.opening_prompts = {run.until(at).prompt_id for at in range(len(run.typed))}
        self.move_prompts = set() if run.ending else {run.prompt_id}
        self.replay_prompts: set[str] = set()
        self.mid_game_prompts: set[str] = set()
        self.usual_lines = wording.templates(run.screens)
        """The templates of the lines that it prints when nothing is wrong."""
        self.hides_board = not opening.keys
        """Whether no move has been seen to bring a board."""
        self.pauses_after_moves = False
        self.turns: dict[tuple[Edge, Effect], Turn] = {}
        self.prompts: dict[object, MovePrompt] = {}

    @property
    def failed_moves(self) -> set[Edge]:
        """The moves that have gone wrong, which later games avoid."""
        return {edge for edge, effect in self.turns if not self.has_moved(effect)}

    def has_moved(self, effect: Effect) -> bool:
        """Tell whether this effect of a valid move means that the program made the move."""
        if effect is Effect.NO_BOARD:
            return self.hides_board
        return effect in (Effect.MOVED, Effect.TILE_LOST, Effect.GAME_OVER)

    def start(self, lines: Iterable[str], seed: int | None = None) -> Recording:
        """Return the run in which these lines are typed."""
        return self._recorder.record(self.seed if seed is None else seed, tuple(lines))

    def type(self, run: Recording, *lines: str) -> Recording:
        """Return a run as it is after more lines."""
        return run if run.ending else self.start((*run.typed, *lines), run.seed)

    def play(self, grid: Grid, run: Recording, is_logged: bool = False) -> "Game":
        return Game(self, run, grid, self.keys, is_logged, run.screens[-1:])

    def messages(self, screens: Iterable[str]) -> list[str]:
        """List the lines of some screens that are not printed in ordinary play."""
        lines = (line for screen in screens for line in read_screen(screen).prose)
        return [line for line in lines if wording.template(line) not in self.usual_lines]

    def asks_for_move(self, run: Recording) -> bool:
        if run.ending:
            return False
        if run.prompt_id in self.move_prompts:
            return True
        if run.prompt_id in self.opening_prompts or wording.is_pause(run.screen):
            return False
        return any(wording.offered_moves(wording.prompt_line(run.screen), self.keys.values()))

    def learn_move_prompt(self, run: Recording) -> None:
        """Learn a form of the prompt. If its directions are not English, each square has one."""
        self.move_prompts.add(run.prompt_id)
        self.usual_lines.add(wording.template(wording.prompt_line(run.screen)))

    def log_prompt(self, grid: Grid, run: Recording) -> None:
        """Keep the shortest run for each square and wording."""
        self.learn_move_prompt(run)
        key = grid.place, wording.tokens(" ".join(run.shown.below))
        if key not in self.prompts or len(run.typed) < len(self.prompts[key].run.typed):
            self.prompts[key] = MovePrompt(grid, run)

    def log_turn(self, turn: Turn) -> None:
        """Keep the shortest run for each square, move and effect."""
        key = (*turn.before.place, turn.move), turn.effect
        if key not in self.turns or len(turn.run.typed) < len(self.turns[key].run.typed):
            self.turns[key] = turn


@dataclass
class Game:
    """A game in progress."""

    player: Player
    run: Recording
    grid: Grid
    keys: Mapping[str, str]
    is_logged: bool
    """False after a careless line or an earlier game, since what follows may be their doing."""
    screens: tuple[str, ...]
    """What the last line brought, read on past a pause."""
    moves: int = 0
    is_over: bool = False
    last_turn: Turn | None = None

    def type(self, line: str) -> str:
        """Type a line, and Enter if the program then waits for it. Return all that it prints."""
        first = len(self.run.screens)
        self.run = self.player.type(self.run, line)
        if wording.is_pause(self.run.screen) and not self.player.asks_for_move(self.run):
            self.run = self.player.type(self.run, "")
        self.screens = self.run.screens[first:]
        return "\n".join(self.screens)

    def type_ahead(self, moves: str) -> None:
        """Send moves that are about to be made all at once, which is quicker than taking turns."""
        if not self.player.pauses_after_moves:
            self.player.type(self.run, *(self.keys[move] for move in moves))

    def walk(self, moves: str) -> bool:
        """Make moves until the game is over, and tell whether the program made them all."""
        self.type_ahead(moves)
        return all(self.is_over or self.move(move) for move in moves)

    def move(self, move: str, line: str | None = None) -> bool:
        """Type a valid move's key, or a given line, and tell whether the program made the move."""
        after = self.grid.after(move)
        self.type(line or self.keys[move])
        self.answer_mid_game_question(after)
        effect = self._effect(after)
        self.last_turn = Turn(self.grid, move, effect, self.run)
        is_made = self.player.has_moved(effect)
        if effect is Effect.TILE_LOST and (shown := latest_board(self.screens)):
            after = after.without(shown.missing)
        if is_made:
            self.grid = after
            self.moves += 1
            self.is_over = effect is Effect.GAME_OVER
        if self.is_logged:
            self.player.log_turn(self.last_turn)
            if is_made and effect in (Effect.MOVED, Effect.NO_BOARD):
                self.player.log_prompt(self.grid, self.run)
        return is_made

    def answer_mid_game_question(self, grid: Grid) -> None:
        """Answer a question such as "Give up?" so that the game on a board goes on."""
        player, prompt = self.player, self.run.prompt_id
        answers = wording.answers_to_continue(self.run.screen)
        if not answers or (grid.is_in_order and prompt not in player.mid_game_prompts):
            return  # a new question at a win is about the next game
        for answer in answers:
            run = player.type(self.run, answer)
            has_left = run.ending or run.prompt_id in {prompt, *player.opening_prompts}
            goes_on = player.asks_for_move(run) or not has_left or grid.is_in_order
            if goes_on and not run.shown.replaces(grid):
                player.mid_game_prompts.add(prompt)
                player.pauses_after_moves = True
                earlier = self.screens
                self.type(answer)
                self.screens = earlier + self.screens
                return

    def _effect(self, after: Grid) -> Effect:
        """Say what the last line did, which should have turned the board into ``after``."""
        shown = read_screen("\n".join(self.screens))
        messages = self.player.messages(self.screens)
        goes_on = self.player.asks_for_move(self.run)
        is_unmoved = shown.shows(self.grid)
        is_refused = bool(messages) and (is_unmoved or not shown.has_numbers)
        if after.is_solved:  # a win may leave out the last board
            if wording.announces_win(messages) or not (goes_on and is_refused):
                return Effect.GAME_OVER
        elif not goes_on and not is_unmoved and wording.announces_win(messages):
            return Effect.GAME_OVER
        if self.run.ending:
            return Effect.of_end(self.run)
        if shown.shows(after):
            is_whole = not shown.grid or len(shown.grid.tiles) >= len(after.tiles)
            return Effect.MOVED if is_whole else Effect.TILE_LOST
        if is_refused:
            return Effect.REFUSED
        if not shown.grid:
            return Effect.UNCLEAR if shown.has_numbers else Effect.NO_BOARD
        # With the tiles in the right order, it is only the column of a blank that was misread.
        is_right = shown.grid.tiles == after.tiles and not is_unmoved
        return Effect.MOVED if is_right else Effect.WRONG_BOARD

    def win(self, earlier_moves: int = 0) -> Win:
        """Describe the end of the game."""
        messages = tuple(self.player.messages(self.screens))
        plays_on = self.player.asks_for_move(self.run)
        # Where play goes on, a stray line is no announcement.
        is_announced = bool(messages) and (
            wording.announces_win(messages)
            or str(self.moves) in re.findall("[0-9]+", " ".join(messages))
            or self.run.shown.replaces(self.grid)
        )
        return Win(
            self.grid,
            self.moves,
            earlier_moves,
            self.screens,
            messages,
            is_noticed=not self.run.has_crashed and (is_announced or not plays_on),
            leads_to_question=not self.run.ending and not plays_on,
            run=self.run,
        )
