"""The database file, and what happens when it is damaged, too new or out of reach."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

from puzzlequest.core.errors import PuzzleError
from puzzlequest.formats.plain import describe, printable
from puzzlequest.paths import data_dir
from puzzlequest.store import schema

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

FILE_NAME = "games.sqlite3"
PATIENCE = 2.0
"""Seconds to wait for another process, whose writes take well under a millisecond."""

_TURN_PATIENCE = 10.0  # seconds: several processes may be in the queue to open the file

_CORRUPT = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
# Our statements are fixed, so these mean that the tables are not what we made.
_MISSHAPEN = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)


class StoreError(PuzzleError):
    """The saved games cannot be read or written."""


class DamagedError(StoreError):
    """The database holds what we never wrote."""


class Database:
    """The saved games. Where the file cannot be used, they last until the program ends."""

    def __init__(self, path: Path | None = None, *, for_play: bool = True) -> None:
        """Open the database, by default in the user's data folder.

        Only for play is a missing file created, and an unreadable one no error.
        """
        self._for_play = for_play
        self.path = (path or data_dir() / FILE_NAME).absolute()
        self.notices: list[str] = []
        """What the user should be told, oldest first."""
        self.refusal: str | None = None
        """Why the file is not in use, if it is not."""
        self._file: os.stat_result | None = None
        self._connection = self._open()

    def close(self) -> None:
        """Let go of the file."""
        self._connection.close()

    def tell(self, notice: str) -> None:
        """Keep a notice for the user, once."""
        if notice not in self.notices:
            self.notices.append(notice)

    def read(self, work: Work[T]) -> T:
        """Run queries on one snapshot, or raise StoreError."""
        return self._run(work, "BEGIN", PATIENCE)

    def write(self, work: Work[T], patience: float = PATIENCE) -> T:
        """Make all of the changes, or none and raise StoreError."""
        return self._run(work, "BEGIN IMMEDIATE", patience)

    def _run(self, work: Work[T], begin: str, patience: float) -> T:
        """Run a transaction; if it meets damage, run it again on a fresh database."""
        if self.refusal is None and not self._is_in_place():
            self.close()
            self._connection = self._open()
        try:
            try:
                return _transact(self._connection, work, begin, patience)
            except DamagedError:
                self.close()
                self._connection = self._open(damaged=True)
                return _transact(self._connection, work, begin, patience)
        except sqlite3.Error as error:
            raise StoreError(self._explain(error)) from error

    def _is_in_place(self) -> bool:
        """Tell whether the path still names the file that was opened."""
        try:
            return self._file is not None and os.path.samestat(self._file, self.path.stat())
        except OSError:
            return False

    def _open(self, *, damaged: bool = False) -> sqlite3.Connection:
        """Connect to the file, or failing that to a database in memory."""
        if not (self._for_play or os.path.exists(self.path)):
            self.refusal = "nothing has been saved"
            return _in_memory(None)
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with _in_turn(self.path):
                if damaged:
                    self._set_aside()
                with suppress(DamagedError):
                    return self._connect()
                self._set_aside()
                return self._connect()
        except (StoreError, sqlite3.Error, OSError) as error:
            self.refusal = self._explain(error)
        if self._for_play:
            self.tell(f"Games are not being saved: {self.refusal}")
        with suppress(sqlite3.Error, StoreError):
            if not damaged:
                return _in_memory(self.path)
        if not self._for_play:
            raise StoreError(self.refusal)
        return _in_memory(None)

    def _connect(self) -> sqlite3.Connection:
        """Open the file for writing, with its tables in place."""
        with suppress(sqlite3.Error), closing(_peek(self.path)) as glance:
            _version(glance)
        connection = sqlite3.connect(self.path, timeout=PATIENCE, isolation_level=None)
        try:
            self._file = self.path.stat()
            _prepare(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _set_aside(self) -> None:
        """Move the damaged file and its log to a name that is free."""
        if not self._is_in_place():
            return  # another process has already done it
        stem = f"{self.path.stem}-damaged-{time.strftime('%Y%m%d-%H%M%S')}"
        names = (f"{stem}{f'-{n}' if n else ''}{self.path.suffix}" for n in count())
        aside = next(path for name in names if not (path := self.path.with_name(name)).exists())
        for ending in ("-wal", "-shm", "-journal", ""):
            with suppress(FileNotFoundError):
                os.rename(f"{self.path}{ending}", f"{aside}{ending}")
        self.tell(f"The saved games were damaged, and are set aside as {printable(str(aside))}")

    def _explain(self, error: Exception) -> str:
        """Name the place and the cause of a failure."""
        if isinstance(error, FileExistsError):
            return printable(f"{error.filename}: not a folder")
        if isinstance(error, OSError):
            return describe(error)
        return printable(f"{self.path}: {error}")


@contextmanager
def _in_turn(path: Path) -> Iterator[None]:
    """Keep other processes from opening or renaming the database meanwhile.

    Its own locks go with it when it is renamed, so the lock is that of an empty database
    beside it, which works on every platform and ends with its process.
    """
    with ExitStack() as stack:
        with suppress(sqlite3.Error):  # as in a folder that can only be read
            lock = sqlite3.connect(f"{path}-lock", timeout=_TURN_PATIENCE, isolation_level=None)
            stack.callback(lock.close)
            lock.execute("BEGIN IMMEDIATE")
        yield


def _peek(path: Path) -> sqlite3.Connection:
    """Open a file so that nothing is written to it, not even a log that a crash left."""
    how = "mode=ro" if os.path.exists(f"{path}-wal") else "mode=ro&immutable=1"
    return sqlite3.connect(f"{path.as_uri()}?{how}", uri=True)


def _version(connection: sqlite3.Connection) -> int:
    """Return the schema's version, 0 for a new file, or refuse one that is too new."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > schema.VERSION:
        raise StoreError(
            f"it is from a newer puzzlequest (schema {version}), and is left untouched"
        )
    return version


def _prepare(connection: sqlite3.Connection) -> None:
    """Make the tables if there are none, and set the connection up."""
    connection.execute("PRAGMA foreign_keys = ON")
    try:
        _transact(connection, _create, "BEGIN IMMEDIATE", PATIENCE)
    except sqlite3.OperationalError as error:
        # A lock will pass, so it is no reason to give up on a file that has its tables.
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or not _version(connection):
            raise
    # With a write-ahead log a commit outlives the process without waiting for the disk.
    # The switch fails if another process is busy with the file, and that one then makes it.
    with suppress(sqlite3.OperationalError):
        connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = NORMAL")


def _create(connection: sqlite3.Connection) -> None:
    """Give a new database its tables."""
    (tables,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
    if _version(connection) == schema.VERSION:
        return
    if tables:
        raise DamagedError("it has tables but no version")
    for table in schema.TABLES:
        connection.execute(table)
    connection.execute(f"PRAGMA user_version = {schema.VERSION}")


def _in_memory(original: Path | None) -> sqlite3.Connection:
    """Make a database in memory: empty, or a copy of a file that can only be read."""
    connection = sqlite3.connect(":memory:", isolation_level=None)
    try:
        if original:
            with closing(_peek(original)) as source:
                connection.execute(f"PRAGMA user_version = {_version(source)}")
                connection.executescript("".join(source.iterdump()))
        _prepare(connection)
    except (sqlite3.Error, StoreError):
        connection.close()
        raise
    return connection


def _transact(connection: sqlite3.Connection, work: Work[T], begin: str, patience: float) -> T:
    """Run the work as one transaction, and tell damage from other failures."""
    try:
        connection.execute(f"PRAGMA busy_timeout = {round(patience * 1000)}")
        connection.execute(begin)
        with connection:
            return work(connection)
    except UnicodeDecodeError as error:  # SQLite's message quotes a garbled schema
        raise DamagedError("its schema is garbled") from error
    except sqlite3.DatabaseError as error:
        # An error without a code is Python's own, about stored text that is not UTF-8.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code in _CORRUPT + _MISSHAPEN and not isinstance(error, sqlite3.ProgrammingError):
            raise DamagedError(str(error)) from error
        raise
