"""Saving a game move by move, and starting one or taking it up again."""

import json
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import UTC, datetime
from functools import lru_cache, partial
from sqlite3 import Connection
from time import sleep
from typing import Any

from puzzlequest.core.history import Game
from puzzlequest.core.slide.board import Convention, in_convention
from puzzlequest.formats.board.text import parse_board
from puzzlequest.play.deals import parse_walk
from puzzlequest.play.lessons import AIM, ALONE, ARROW
from puzzlequest.play.puzzle import Attempt, Origin, Puzzle
from puzzlequest.play.records import PRACTICE, Tally, tally
from puzzlequest.store import games
from puzzlequest.store.database import Database, StoreError, Work
from puzzlequest.store.games import Key, Run, SavedGame, list_finished, list_resumable, list_tries

RUN_LENGTH = 256
"""How many moves a row holds, so that saving a move rewrites one short row."""
DRAWING_SECONDS = 0.012
"""How long a save waits, so that it does not take the interpreter from the move's own frame."""
_UNSOUND = (ValueError, TypeError, LookupError)  # our own errors are among the first
_PROGRESS = ("seconds", "helped", "fog", "standing", "undos", "watched")
"""What an Attempt, a SavedGame and the table of games call by the same names."""


class Autosave:
    """Keeps one game's rows up to date, on the database's thread."""

    def __init__(self, database: Database, key: Key | None = None) -> None:
        self.database = database
        self.key = key
        self.is_copy = False
        """Whether another process played on from the same save, which leaves this one practice."""
        self._runs: Sequence[Run] = ()
        self._job: Future[None] | None = None
        self._is_behind = False

    @property
    def is_safe(self) -> bool:
        """Whether the last save that was tried reached the file."""
        return not self._is_behind and self.database.refusal is None

    def save(self, attempt: Attempt) -> None:
        """Start writing what has changed. A failure is noted, and the next save makes up for it."""
        if self._job and self._job.done():
            self._job.result()  # lets a fault be seen, which the thread would keep to itself
        elif self._job:
            self._job.cancel()  # if it is still waiting, this save takes its place
        self._job = self.database.later(partial(self._try_to_write, attempt))

    def wait(self) -> None:
        """Return when the last save has been tried."""
        if self._job:
            self._job.result()

    def discard(self) -> None:
        """Delete the save, unless another process has played on. A failure merely keeps it."""
        self.wait()
        if key := self.key:
            with suppress(StoreError):
                games.delete_saves(self.database, [key])

    def _try_to_write(self, attempt: Attempt, write: Callable[[Work[Key]], Key]) -> None:
        sleep(DRAWING_SECONDS)
        runs = _runs_of(attempt)
        try:
            self.key = write(lambda db: self._write(db, attempt, runs))
        except StoreError as error:
            self._is_behind = True
            self.database.tell(f"A move could not be saved: {error}")
        else:
            self._runs, self._is_behind = runs, False

    def _write(self, db: Connection, attempt: Attempt, runs: Sequence[Run]) -> Key:
        row = {name: getattr(attempt, name) for name in (*_PROGRESS, "outcome")}
        row["length"] = len(attempt.game.moves)
        practice = {**row, "standing": "practice"}
        if self.key and (key := games.update(db, self.key, practice if self.is_copy else row)):
            games.write_runs(db, key[0], self._runs, runs)
            return key
        # The game is new, or another process has resumed it too: each then keeps its own.
        self.is_copy = self.key is not None
        puzzle = attempt.puzzle
        table = dict(puzzle.size._asdict(), kind=puzzle.kind, category=puzzle.category or "")
        texts = puzzle.title, json.dumps(asdict(puzzle.origin)), puzzle.description
        key = games.insert(db, table | (practice if self.is_copy else row), texts)
        games.write_runs(db, key[0], (), runs)
        return key


def _runs_of(attempt: Attempt) -> list[Run]:
    line = attempt.game.moves + attempt.game.undone
    parts = (slice(start, start + RUN_LENGTH) for start in range(0, len(line), RUN_LENGTH))
    return [(line[part], _spaced(attempt.times[part])) for part in parts]


@lru_cache(maxsize=4096)  # all runs but the last are as they were at the save before
def _spaced(times: tuple[int, ...]) -> str:
    return " ".join(map(str, times))


def earlier_results(autosave: Autosave, attempt: Attempt) -> Tally:
    """Return the other results of the table that an attempt's puzzle is ranked in."""
    puzzle, results = attempt.puzzle, []
    with suppress(StoreError):
        results = [game for game in list_finished(autosave.database) if game.key != autosave.key]
    category = PRACTICE if puzzle.category is None else puzzle.category
    return tally(results, puzzle.kind, puzzle.size, category)


def ranked_rivals(database: Database, puzzle: Puzzle) -> list[SavedGame]:
    """List the ranked games that starting a puzzle would make DNFs, latest first.

    Those are the tries at this puzzle, which could now be studied off their clock, or else the
    tries for the same records, since a bad one could be left waiting for ever.
    """
    table = puzzle.kind, puzzle.size, puzzle.category
    rivals = list_tries(database, puzzle.size, puzzle.description) or [
        game for game in list_resumable(database) if (game.kind, game.size, game.category) == table
    ]
    return [game for game in rivals if game.standing == "ranked" and not game.outcome]


def begin(
    database: Database, puzzle: Puzzle, given_up: Sequence[SavedGame] = ()
) -> tuple[Attempt, Autosave]:
    """Start on a puzzle: ranked if it has a category and is known never to have been tried."""
    attempt = Attempt.begin(puzzle)
    with suppress(StoreError):
        if given_up:
            games.abandon(database, given_up)
        is_fair = puzzle.category is not None
        if is_fair and not list_tries(database, puzzle.size, puzzle.description):
            attempt = replace(attempt, standing="ranked")
    return attempt, Autosave(database)


def export_finished(database: Database, convention: Convention = "gap") -> Iterator[dict[str, Any]]:
    """Yield each finished game as ``stats --json`` gives it, oldest first."""
    for listed in list_finished(database):
        found = database.read(partial(games.read, game=listed.id))
        if not found or found[0].key != listed.key:
            continue  # it has been cleared or reopened meanwhile
        game, origin, description, runs = found
        moves = "".join(moves for moves, _ in runs)[: game.length]
        is_board, is_won = game.kind == "slide", game.outcome == "won"
        goal_tiles = None
        with suppress(*_UNSOUND):
            goal_tiles = _parse_origin(origin).goal_tiles or None
        yield {
            "game": game.kind,
            "puzzle": description,
            "won": is_won,
            "length": game.length,
            "moves": in_convention(moves, convention) if is_board else moves,
            "seconds": round(game.seconds, 3),
            "helped": bool(game.helped),
            "size": str(game.size),
            "convention": convention if is_board else None,
            "finished": datetime.fromtimestamp(game.played, UTC).isoformat(timespec="seconds"),
            "ranked": game.standing == "ranked" or (game.standing == "abandoned" and not is_won),
            "undone": game.undos,
            "goal_tiles": goal_tiles,
        }


def load(database: Database, entry: SavedGame) -> tuple[Attempt, Autosave]:
    """Take a saved game up again by replaying its moves, or raise StoreError."""
    found = database.read(partial(games.read, game=entry.id))
    if found is None:
        raise StoreError("That game is no longer saved.")
    entry, origin, description, runs = found
    line, length = "".join(moves for moves, _ in runs), entry.length
    parse = parse_board if entry.kind == "slide" else parse_walk
    try:
        puzzle = Puzzle(parse(description), entry.title, _parse_origin(origin))
        game = Game.begin(puzzle.start, line[:length], line[length:])
        game.state.apply(game.undone)
        times = tuple(int(time) for _, times in runs for time in times.split())
        progress = {name: getattr(entry, name) for name in _PROGRESS}
        attempt = Attempt(puzzle, game, times=times if len(times) == length else (), **progress)
        _ = attempt.outcome  # fails on a goal tile that the board lacks
    except _UNSOUND as error:
        raise StoreError(f"The save of {entry.title} is damaged: {error}.") from error
    return attempt, Autosave(database, entry.key)


def _parse_origin(text: str) -> Origin:
    fields = json.loads(text)
    return Origin(
        dict(fields["options"]),
        fields["file"] and str(fields["file"]),
        dict(fields["recipe"]),
        str(fields.get("stage", "")),
        (ARROW, AIM, ALONE)[fields.get("try_number", 0)],
        tuple(map(int, fields.get("goal_tiles", ()))),
    )


def load_last(database: Database) -> tuple[Attempt, Autosave] | None:
    """Take up the latest game that can go on, passing over any that cannot be read."""
    for entry in list_resumable(database):
        try:
            return load(database, entry)
        except StoreError as error:
            database.tell(str(error))
    return None
