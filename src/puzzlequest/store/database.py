"""The database file, and what happens when it is damaged, too new or out of reach.

It uses a rollback journal, because a write-ahead log needs shared memory, which a network
folder lacks. A commit therefore waits for the disk, so all transactions run in order on one
thread, and a move need not wait for its save.
"""

import os
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import chain, count
from pathlib import Path
from typing import TypeVar

from puzzlequest.core.errors import PuzzleError
from puzzlequest.formats.plain import describe, printable
from puzzlequest.paths import data_dir
from puzzlequest.store import schema

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

FILE_NAME = "games.sqlite3"
TIMEOUT = 2.0
"""Seconds to wait for another process's transaction."""


class StoreError(PuzzleError):
    """The saved games cannot be read or written."""


_FAILURES = (StoreError, sqlite3.Error, UnicodeDecodeError, OSError)


class Database:
    """The saved games. Where the file cannot be used, they last until the program ends."""

    def __init__(self, path: Path | None = None, *, for_play: bool = True) -> None:
        """Open the file. Only for play is a missing one created, and an unreadable one no error."""
        self._for_play = for_play
        self.path = (path or data_dir() / FILE_NAME).absolute()
        self.notices: list[str] = []
        """What the user should be told, oldest first."""
        self.refusal: str | None = None
        """Why the file is not in use, if it is not."""
        self._file: os.stat_result | None = None
        self._connection = self._open()
        self._thread = ThreadPoolExecutor(1)

    def close(self) -> None:
        """Finish the writes that are waiting, and let go of the file."""
        self._thread.shutdown()
        self._connection.close()

    def tell(self, notice: str) -> None:
        """Keep a notice for the user, once."""
        if notice not in self.notices:
            self.notices.append(notice)

    def read(self, work: Work[T]) -> T:
        """Run queries on one snapshot, after all earlier writes, or raise StoreError."""
        return self._thread.submit(self._run, work, "BEGIN").result()

    def write(self, work: Work[T]) -> T:
        """Make all of the changes, or none and raise StoreError."""
        return self._thread.submit(self._run, work, "BEGIN IMMEDIATE").result()

    def later(self, job: Callable[[Callable[[Work[T]], T]], None]) -> Future[None]:
        """Queue a job without waiting for it. It is given a function that does as ``write``."""
        return self._thread.submit(job, lambda work: self._run(work, "BEGIN IMMEDIATE"))

    def setting(self, name: str) -> str:
        """Return a setting, or nothing if it was never set or cannot be read."""
        query = "SELECT CAST(value AS TEXT) FROM settings WHERE name = ?"
        with suppress(StoreError):
            if row := self.read(lambda db: db.execute(query, (name,)).fetchone()):
                return str(row[0])
        return ""

    def remember(self, name: str, value: str) -> None:
        query = "INSERT OR REPLACE INTO settings (name, value) VALUES (?, ?)"
        try:
            self.write(lambda db: db.execute(query, (name, value)))
        except StoreError as error:
            self.tell(f"A setting could not be remembered: {error}")

    def _run(self, work: Work[T], begin: str, *, is_retry: bool = False) -> T:
        """Run a transaction; if it meets damage, run it again on a fresh database."""
        if is_retry or (self.refusal is None and not self._is_in_place()):
            self._connection.close()
            self._connection = self._open(damaged=is_retry)
        try:
            return _transact(self._connection, work, begin)
        except _FAILURES as error:
            if is_retry or not _is_damage(error):
                raise StoreError(self._explain(error)) from error
        return self._run(work, begin, is_retry=True)

    def _is_in_place(self) -> bool:
        """Tell whether the path still names the file that was opened."""
        try:
            return self._file is not None and os.path.samestat(self._file, self.path.stat())
        except OSError:
            return False

    def _open(self, *, damaged: bool = False) -> sqlite3.Connection:
        """Connect to the file, or failing that to a copy in memory, or else to an empty one."""
        if not (self._for_play or os.path.exists(self.path)):
            self.refusal = "nothing has been saved"
            return _in_memory()
        try:
            if damaged:
                self._set_aside()
            return self._open_file()
        except _FAILURES as error:
            failure, is_damage = self._explain(error), _is_damage(error)
        # Not in the handler, whose traceback could keep the file open, and Windows from moving it.
        if is_damage and not damaged:
            return self._open(damaged=True)
        self.refusal = failure
        if self._for_play:
            self.tell(f"Games are not being saved: {self.refusal}")
        # The first way reads a log that was left behind. The second needs no right to write.
        for how in ("mode=rw", "immutable=1"):
            with suppress(*_FAILURES), closing(_connect(f"{self.path.as_uri()}?{how}")) as source:
                version = f"PRAGMA user_version = {_version(source)};"
                return _in_memory(version + "".join(source.iterdump()))
        if not self._for_play:
            raise StoreError(self.refusal)
        return _in_memory()

    def _open_file(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch()
        self._file = self.path.stat()
        return _prepared(_connect(self.path.as_uri()))

    def _set_aside(self) -> None:
        """Move the damaged file and its journal to a name that is free."""
        from filelock import FileLock  # only now, so that it never slows the start

        with FileLock(f"{self.path}-lock", timeout=10):
            if not self._is_in_place():
                return  # another process has already done it
            stem = f"{self.path.stem}-damaged-{time.strftime('%Y%m%d-%H%M%S')}"
            names = chain([stem], (f"{stem}-{number}" for number in count(1)))
            aside = next(path for path in map(self.path.with_stem, names) if not path.exists())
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


def _connect(uri: str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        uri, uri=True, timeout=TIMEOUT, isolation_level=None, check_same_thread=False
    )
    connection.text_factory = lambda text: text.decode(errors="replace")
    # Only in this mode is a file that schema 1 left with a log read without shared memory.
    connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    return connection


def _in_memory(script: str = "") -> sqlite3.Connection:
    return _prepared(_connect(":memory:"), script)


def _prepared(connection: sqlite3.Connection, script: str = "") -> sqlite3.Connection:
    """Return the connection with today's schema, or close it. A current file is only read."""
    try:
        connection.executescript(script)
        _version(connection)
        connection.execute("PRAGMA journal_mode = DELETE")
        connection.execute("PRAGMA locking_mode = NORMAL")  # the next read lets go of the file
        if _version(connection) < schema.VERSION:
            _transact(connection, _migrate, "BEGIN IMMEDIATE")
        connection.execute("PRAGMA foreign_keys = ON")
    except BaseException:
        connection.close()
        raise
    return connection


def _version(db: sqlite3.Connection) -> int:
    """Return the schema's version, 0 for a new file, or refuse a file that is not ours to use."""
    query = "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
    [(version, tables)] = db.execute(query)
    if version > schema.VERSION:
        raise StoreError(
            f"it is from a newer puzzlequest (schema {version}), and is left untouched"
        )
    if version <= 0 and tables:
        raise StoreError("it is no database of saved games, and is left untouched")
    return int(version)


def _migrate(db: sqlite3.Connection) -> None:
    for migration in schema.MIGRATIONS[_version(db) :]:
        migration(db)
    db.execute(f"PRAGMA user_version = {schema.VERSION}")


def _transact(connection: sqlite3.Connection, work: Work[T], begin: str) -> T:
    with connection:
        connection.execute(begin)
        return work(connection)


def _is_damage(error: Exception) -> bool:
    """Tell whether SQLite finds the file corrupt. A statement that fails is not that."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    is_garbled = isinstance(error, UnicodeDecodeError)  # SQLite's message quotes the schema
    return is_garbled or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
