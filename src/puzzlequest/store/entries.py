"""Looking saved games up."""

import sqlite3
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple, get_args

from puzzlequest.core.grid import Size
from puzzlequest.formats.plain import printable
from puzzlequest.store.database import PATIENCE, DamagedError, Database
from puzzlequest.store.puzzles import Kind, Puzzle, description_of

_COLUMNS = "id, kind, width, height, title, outcome, length, seconds, helped, fog, played, stamp"
_TYPES = (int, str, int, int, str, str | None, int, float, int, int, float, int)
_KINDS = get_args(Kind)
_JOINED = "games JOIN puzzles ON game = id"
_LATEST = 2**34  # Unix time in the 26th century: every platform can show the dates up to it


class Entry(NamedTuple):
    """A saved game, without the bulk of its puzzle and moves."""

    id: int
    kind: Kind
    size: Size
    title: str
    outcome: Literal["won", "lost"] | None
    length: int
    seconds: float
    helped: bool
    fog: bool
    played: float
    stamp: int

    @property
    def sets_records(self) -> bool:
        """Whether the game was won without help."""
        return self.outcome == "won" and not self.helped


class Save(NamedTuple):
    """A saved game in full, as text."""

    entry: Entry
    command: str
    recipe: str
    description: str
    line: str
    """The moves made, followed by those that redo would play."""


def _entry(row: Sequence[Any]) -> Entry:
    """Check a row, for SQLite lets any column hold anything."""
    game, kind, width, height, title, outcome, length, seconds, helped, fog, played, stamp = row
    if not (
        all(map(isinstance, row, _TYPES))
        and kind in _KINDS
        and outcome in ("won", "lost", None)
        and all(0 <= number < _LATEST for number in (width, height, length, seconds, played))
    ):
        raise DamagedError(f"game {game} makes no sense")
    progress = outcome, length, seconds, bool(helped), bool(fog)
    return Entry(game, kind, Size(width, height), printable(title), *progress, played, stamp)


def _text(value: object) -> str:
    """Check that a stored value is text."""
    if not isinstance(value, str):
        raise DamagedError("text is missing")
    return value


def _select(database: Database, condition: str, *values: object) -> list[Entry]:
    """List the games that meet a condition, oldest first."""
    query = f"SELECT {_COLUMNS} FROM {_JOINED} WHERE {condition} ORDER BY played, id"
    return database.read(lambda db: [_entry(row) for row in db.execute(query, values)])


def list_finished(database: Database) -> list[Entry]:
    """List the games that were won or lost, oldest first."""
    return _select(database, "outcome IS NOT NULL")


def list_resumable(database: Database) -> list[Entry]:
    """List the unfinished games, latest first. A loss is one until something else is played."""
    just_lost = "outcome = 'lost' AND played = (SELECT max(played) FROM games)"
    return _select(database, f"outcome IS NULL OR ({just_lost})")[::-1]


def list_attempts(database: Database, puzzle: Puzzle) -> list[Entry]:
    """List the games on this very puzzle, oldest first."""
    same = "kind = ? AND width = ? AND height = ? AND description = ?"
    return _select(database, same, puzzle.kind, *puzzle.size, description_of(puzzle.start))


def read_save(database: Database, game: int) -> Save | None:
    """Return all of a game as it now stands, if it is still there."""

    def read(db: sqlite3.Connection) -> Save | None:
        """Read its row and its runs of moves."""
        query = f"SELECT command, recipe, description, {_COLUMNS} FROM {_JOINED} WHERE id = ?"
        if (row := db.execute(query, (game,)).fetchone()) is None:
            return None
        runs = db.execute("SELECT moves FROM runs WHERE game = ? ORDER BY number", (game,))
        line = "".join(_text(moves) for (moves,) in runs)
        command, recipe, description = map(_text, row[:3])
        return Save(_entry(row[3:]), command, recipe, description, line)

    return database.read(read)


def export_finished(database: Database) -> Iterator[Save]:
    """Give each finished game in full, holding one at a time."""
    for listed in list_finished(database):
        save = read_save(database, listed.id)
        if save and save.entry.outcome:  # else it has been cleared or reopened meanwhile
            yield save


def delete(database: Database, entries: Sequence[Entry]) -> int:
    """Delete those of the games that have not changed since they were listed, and count them."""
    return delete_stamped(database, [(entry.id, entry.stamp) for entry in entries])


def delete_stamped(
    database: Database, keys: Sequence[tuple[int | None, int | None]], patience: float = PATIENCE
) -> int:
    """Delete the games with these ids that still have these stamps, and count them."""
    query = "DELETE FROM games WHERE id = ? AND stamp = ?"
    return database.write(lambda db: db.executemany(query, keys).rowcount, patience)
