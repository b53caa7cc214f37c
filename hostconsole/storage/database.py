"""Opens the SQLite file: privately, for one console at a time, and never over a newer or damaged store."""

import sqlite3
from datetime import datetime
from pathlib import Path

from hostconsole.storage.record import FORMAT_VERSION

FILE_NAME = "games.sqlite3"

_SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id TEXT PRIMARY KEY, date TEXT NOT NULL, status TEXT NOT NULL,
    summary TEXT NOT NULL, setup TEXT NOT NULL, cursor INTEGER NOT NULL
);
CREATE TABLE memories (game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, body TEXT NOT NULL);
CREATE TABLE steps (
    game TEXT REFERENCES games ON DELETE CASCADE, number INTEGER, body TEXT NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE lines (
    game TEXT REFERENCES games ON DELETE CASCADE, number INTEGER, body TEXT NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE seats (
    game TEXT REFERENCES games ON DELETE CASCADE, user TEXT, name TEXT, place INTEGER,
    PRIMARY KEY (game, user)
) WITHOUT ROWID;
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


class StoreRefused(Exception):
    """The store is sound, and not ours to write. Trying again would not help."""


class ForeignStore(sqlite3.DatabaseError):
    sqlite_errorcode = sqlite3.SQLITE_NOTADB


def is_damage(error: Exception) -> bool:
    return _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def open_database(folder: Path) -> sqlite3.Connection:
    path = folder / FILE_NAME
    if not path.exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # SQLite gives its side files the mode of this one.
        path.touch(mode=0o600)
    database = sqlite3.connect(path, timeout=0)
    try:
        # The lock is held until this process ends, however it ends.
        database.execute("PRAGMA locking_mode = EXCLUSIVE")
        version = _version(database)
        database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            "PRAGMA secure_delete = ON;"
        )
        if not version:
            database.executescript(_SCHEMA)
    except BaseException as error:
        database.close()
        if _code(error) == sqlite3.SQLITE_BUSY:
            raise StoreRefused("Another Host Console is using this data folder.") from None
        raise
    return database


def open_for_reading(folder: Path) -> sqlite3.Connection | None:
    """For a disk that takes no writes at all, where SQLite cannot even make its side file."""
    path = (folder / FILE_NAME).absolute()
    if not path.exists() or path.with_name(f"{FILE_NAME}-wal").exists():
        return None
    database = sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)
    return database if _version(database) else None


def set_aside(folder: Path) -> str:
    """Returns the damaged store's new name."""
    name = f"games-damaged-{datetime.now():%Y%m%d-%H%M%S-%f}.sqlite3"
    for suffix in ("-wal", ""):
        if (part := folder / f"{FILE_NAME}{suffix}").exists():
            part.rename(folder / f"{name}{suffix}")
    return name


def _version(database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT_VERSION:
        raise StoreRefused("The saved games are from a newer Host Console, and are left untouched.")
    if not version and database.execute("SELECT 1 FROM sqlite_schema").fetchone():
        raise ForeignStore
    return version


def _code(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
