"""The tables of the database. Any change to them needs a new version and a migration."""

VERSION = 1
RUN_LENGTH = 256
"""How many moves a row of ``runs`` holds, so that saving a move rewrites one short row."""

TABLES = (
    # Apart from `games`, because SQLite rewrites a whole row and a maze can be 16 MB.
    """CREATE TABLE puzzles (
        game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        title TEXT NOT NULL,
        command TEXT NOT NULL,     -- with which a friend plays the same puzzle
        recipe TEXT NOT NULL,      -- JSON: the generator's options, for another like it
        description TEXT NOT NULL  -- a maze's rows with the start as A, or 1 2 3/4 5 6/7 0 8
    )""",
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        kind TEXT NOT NULL,        -- maze or slide
        width INTEGER NOT NULL,
        height INTEGER NOT NULL,
        outcome TEXT,              -- won, lost, or NULL while unfinished
        length INTEGER NOT NULL,   -- moves made; any further ones in runs can be redone
        seconds REAL NOT NULL,
        helped INTEGER NOT NULL,
        fog INTEGER NOT NULL,
        played REAL NOT NULL,      -- Unix time of the last save
        stamp INTEGER NOT NULL     -- random, new at each save: shows if another process wrote
    )""",
    """CREATE TABLE runs (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,   -- from 0
        moves TEXT NOT NULL,       -- n, s, e, w; or U, D, L, R, the way that the gap goes
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID""",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
)
