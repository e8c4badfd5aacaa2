"""What is remembered from one game to the next."""

from puzzlequest.core.slide.board import Convention
from puzzlequest.store.database import Database, StoreError


def remembered_convention(database: Database) -> Convention:
    """Return what a key moves: the tile, unless the player has switched."""
    query = "SELECT value FROM settings WHERE name = 'moves'"
    try:
        row = database.read(lambda db: db.execute(query).fetchone())
    except StoreError:
        return "tile"
    return "gap" if row == ("gap",) else "tile"


def remember_convention(database: Database, convention: Convention) -> None:
    """Keep the player's choice of what a key moves."""
    query = "INSERT OR REPLACE INTO settings (name, value) VALUES ('moves', ?)"
    try:
        database.write(lambda db: db.execute(query, (convention,)))
    except StoreError as error:
        database.tell(f"The switch could not be remembered: {error}")
