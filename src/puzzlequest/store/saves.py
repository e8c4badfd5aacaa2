"""Saving a game move by move, and taking it up again."""

import json
import os
import sqlite3
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from puzzlequest.core.history import Game
from puzzlequest.core.maze.model import Walk
from puzzlequest.formats.plain import printable
from puzzlequest.store.database import PATIENCE, Database, StoreError
from puzzlequest.store.entries import Entry, delete_stamped, list_resumable, read_save
from puzzlequest.store.puzzles import Puzzle, description_of, parse_description
from puzzlequest.store.schema import RUN_LENGTH

_MOVE_PATIENCE = 0.25


@dataclass(frozen=True, slots=True)
class Attempt:
    """All that is saved of one game."""

    puzzle: Puzzle
    game: Game[Any]
    seconds: float = 0.0
    helped: bool = False
    fog: bool = False

    @classmethod
    def begin(cls, puzzle: Puzzle, *, helped: bool = False, fog: bool = False) -> "Attempt":
        """Start on a puzzle."""
        return cls(puzzle, Game.begin(puzzle.start), helped=helped, fog=fog)

    def again(self) -> "Attempt":
        """Start on the same puzzle. Whoever was helped, or watched that, still knows the way."""
        return self.begin(self.puzzle, helped=self.helped, fog=self.fog)

    @property
    def is_begun(self) -> bool:
        """Whether there are moves, made or undone."""
        return bool(self.game.moves or self.game.undone)

    @property
    def outcome(self) -> Literal["won", "lost"] | None:
        """How the game has ended, if it has."""
        state = self.game.state
        if not state.is_over:
            return None
        return "lost" if isinstance(state, Walk) and not state.is_won else "won"


class Slot:
    """One game's place in the database."""

    def __init__(self, database: Database, entry: Entry | None = None, line: str = "") -> None:
        """Make a place for a new game, or take over a saved one and its line of moves."""
        self.database = database
        self.id = entry.id if entry else None
        self._stamp = entry.stamp if entry else None
        self._line = line
        self.is_behind = False
        """Whether the last save failed."""

    @property
    def is_safe(self) -> bool:
        """Whether the last save reached the file."""
        return not self.is_behind and self.database.refusal is None

    def save(self, attempt: Attempt, *, last: bool = False) -> None:
        """Write what has changed. A failure is only noted: the next save makes up for it."""
        line = attempt.game.moves + attempt.game.undone
        stamp = int.from_bytes(os.urandom(7))
        # A lock that is held for long may stall one move, but not each of them.
        patience = PATIENCE if last else 0 if self.is_behind else _MOVE_PATIENCE
        try:
            self.id = self.database.write(
                lambda connection: self._write(connection, attempt, line, stamp), patience
            )
        except StoreError as error:
            self.is_behind = True
            self.database.tell(f"A move could not be saved: {error}")
        else:
            self._stamp, self._line, self.is_behind = stamp, line, False

    def discard(self) -> None:
        """Delete the game, unless another process has played on. A failure merely keeps it."""
        with suppress(StoreError):
            delete_stamped(self.database, [(self.id, self._stamp)], _MOVE_PATIENCE)

    def _write(self, db: sqlite3.Connection, attempt: Attempt, line: str, stamp: int) -> int:
        """Bring the game's rows up to date, and return its id."""
        progress = (attempt.outcome, len(attempt.game.moves), attempt.seconds, attempt.helped)
        values = (*progress, attempt.fog, time.time(), stamp)
        updated = db.execute(
            "UPDATE games SET (outcome, length, seconds, helped, fog, played, stamp)"
            " = (?, ?, ?, ?, ?, ?, ?) WHERE id = ? AND stamp = ?",
            (*values, self.id, self._stamp),
        )
        if self.id is not None and updated.rowcount:
            _write_runs(db, self.id, self._line, line)
            return self.id
        # The game is new, or another process has resumed it too: each then keeps its own.
        _forget_untouched(db)
        puzzle = attempt.puzzle
        inserted = db.execute(
            "INSERT INTO games (outcome, length, seconds, helped, fog, played, stamp,"
            " kind, width, height) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*values, puzzle.kind, *puzzle.size),
        )
        game, recipe = inserted.lastrowid or 0, json.dumps(dict(puzzle.recipe))
        db.execute(
            "INSERT INTO puzzles (game, title, command, recipe, description)"
            " VALUES (?, ?, ?, ?, ?)",
            (game, puzzle.title, puzzle.command, recipe, description_of(puzzle.start)),
        )
        _write_runs(db, game, "", line)
        return game


def _forget_untouched(db: sqlite3.Connection) -> None:
    """Delete the games that were only looked at. One that is still open saves itself anew."""
    db.execute(
        "DELETE FROM games WHERE outcome IS NULL AND length = 0 AND NOT helped"
        " AND NOT EXISTS (SELECT 1 FROM runs WHERE game = id)"
    )


def _write_runs(db: sqlite3.Connection, game: int, old: str, new: str) -> None:
    """Replace the runs of moves, from the first that differs."""
    if old == new:
        return
    first = min(len(old), len(new)) // RUN_LENGTH
    while not new.startswith(old[: first * RUN_LENGTH]):
        first //= 2
    db.execute("DELETE FROM runs WHERE game = ? AND number >= ?", (game, first))
    starts = range(first * RUN_LENGTH, len(new), RUN_LENGTH)
    db.executemany(
        "INSERT INTO runs (game, number, moves) VALUES (?, ?, ?)",
        ((game, start // RUN_LENGTH, new[start : start + RUN_LENGTH]) for start in starts),
    )


def load(database: Database, entry: Entry) -> tuple[Attempt, Slot]:
    """Take a saved game up again by replaying its moves, or raise StoreError."""
    found = read_save(database, entry.id)
    if found is None:
        raise StoreError("That game is no longer saved.")
    entry, command, recipe, description, line = found
    try:
        start = parse_description(entry.kind, description)
        game = Game.begin(start, line[: entry.length], line[entry.length :])
        game.state.apply(game.undone)
        puzzle = Puzzle(start, entry.title, printable(command), dict(json.loads(recipe)))
    except (ValueError, TypeError) as error:  # ours are among the first
        raise StoreError(f"The save of {entry.title} is damaged: {error}.") from error
    attempt = Attempt(puzzle, game, entry.seconds, entry.helped, entry.fog)
    return attempt, Slot(database, entry, line)


def load_last(database: Database) -> tuple[Attempt, Slot] | None:
    """Take up the latest game that can go on, passing over any that cannot be read."""
    for entry in list_resumable(database):
        try:
            return load(database, entry)
        except StoreError as error:
            database.tell(str(error))
    return None
