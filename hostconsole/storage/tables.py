"""Records to and from rows."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec
from msgspec.json import decode

from hostconsole.chat.transcript import Line
from hostconsole.engine.journal import Setup
from hostconsole.engine.names import user_id
from hostconsole.engine.refusal import Refusal
from hostconsole.storage.record import Memory, Record, Step, Summary, encode


class Listing(NamedTuple):
    id: str
    date: str
    summary: Summary | None
    """None if it cannot be read."""


class Tally(NamedTuple):
    name: str
    played: int
    wins: int
    seconds: int


def write_record(database: sqlite3.Connection, record: Record, before: Record | None) -> None:
    """Writes only what differs from `before`, the record as it was last written."""
    game, summary = record.id, record.summary
    database.execute(
        "INSERT INTO games VALUES (?1, ?2, ?3, ?4, ?5, ?6)"
        " ON CONFLICT (id) DO UPDATE SET date = ?2, status = ?3, summary = ?4, cursor = ?6",
        (game, record.date, summary.status, _text(summary), _text(record.setup), record.cursor),
    )
    _write_list(database, "steps", game, record.steps, before.steps if before else None)
    _write_list(database, "lines", game, record.lines, before.lines if before else None)
    if before is None or record.memory is not before.memory:
        database.execute("REPLACE INTO memories VALUES (?, ?)", (game, _text(record.memory)))
    if before is None or summary != before.summary:
        places = {summary.first: 1, summary.second: 2}
        database.execute("DELETE FROM seats WHERE game = ?", (game,))
        database.executemany(
            "INSERT INTO seats VALUES (?, ?, ?, ?)",
            [(game, user_id(name), name, places.get(name)) for name in summary.players],
        )
        # With no name, a row is found by the search and left out of the tally.
        database.executemany(
            "INSERT OR IGNORE INTO seats (game, user) VALUES (?, ?)",
            [(game, user) for user in summary.replaced],
        )


def read_record(database: sqlite3.Connection, game: str) -> Record:
    row = database.execute(
        "SELECT date, CAST(summary AS BLOB), CAST(setup AS BLOB), cursor, CAST(body AS BLOB)"
        " FROM games JOIN memories ON game = id WHERE id = ?",
        (game,),
    ).fetchone()
    if row is None:
        raise Refusal("That game is no longer stored.")
    date, summary, setup, cursor, memory = row
    try:
        return Record(
            game,
            date,
            decode(summary, type=Summary),
            decode(setup, type=Setup),
            decode(_read_list(database, "steps", game), type=tuple[Step, ...]),
            msgspec.convert(cursor, int),
            decode(_read_list(database, "lines", game), type=tuple[Line, ...]),
            decode(memory, type=Memory),
        )
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise Refusal("That game's record is damaged and cannot be read. The others are unharmed.") from None


def readable_records(database: sqlite3.Connection) -> Iterator[Record]:
    """Whatever a damaged store still gives."""
    with suppress(sqlite3.Error):
        for (game,) in database.execute("SELECT id FROM games ORDER BY rowid"):
            with suppress(sqlite3.Error, Refusal):
                yield read_record(database, game)


def list_games(database: sqlite3.Connection, player: str) -> list[Listing]:
    """Newest first. `player` is any part of a name, or empty for all."""
    rows = database.execute(
        "SELECT id, date, CAST(summary AS BLOB) FROM games"
        " WHERE NOT (status = 'setup' AND id = (SELECT value FROM meta WHERE key = 'current'))"
        " AND (?1 = '' OR id IN (SELECT game FROM seats WHERE ?2 != '' AND instr(user, ?2)))"
        " ORDER BY julianday(date) DESC, rowid DESC",
        (player.strip(), user_id(player)),
    )
    return [Listing(game, date, _summary(summary)) for game, date, summary in rows]


def tally_players(database: sqlite3.Connection) -> list[Tally]:
    # With max(), SQLite takes the bare column from that row: each player's latest spelling.
    rows = database.execute(
        "SELECT name, count(*) AS played, total(place = 1) AS wins, total(place = 2) AS seconds, max(date)"
        " FROM games JOIN seats ON game = id WHERE status = 'finished' AND name IS NOT NULL"
        " GROUP BY user ORDER BY wins DESC, seconds DESC, played DESC, user"
    )
    return [Tally(name, played, int(wins), int(seconds)) for name, played, wins, seconds, _ in rows]


def delete_game(database: sqlite3.Connection, game: str) -> None:
    with database:
        database.execute("DELETE FROM games WHERE id = ?", (game,))


def delete_empty_setups(database: sqlite3.Connection, but: str) -> None:
    database.execute(
        "DELETE FROM games WHERE status = 'setup' AND id != ?"
        " AND NOT EXISTS (SELECT 1 FROM seats WHERE game = id)",
        (but,),
    )


def write_meta(database: sqlite3.Connection, key: str, value: str) -> None:
    database.execute("REPLACE INTO meta VALUES (?, ?)", (key, value))


def read_meta(database: sqlite3.Connection) -> dict[str, str]:
    return dict(database.execute("SELECT key, value FROM meta"))


def _write_list(
    database: sqlite3.Connection,
    table: str,
    game: str,
    items: Sequence[object],
    before: Sequence[object] | None,
) -> None:
    if items is before:
        return
    old = before or ()
    # Steps and lines are immutable, so one that is the same object has not changed.
    changed = [number for number, (new, was) in enumerate(zip(items, old, strict=False)) if new is not was]
    if before is None or len(old) > len(items):
        database.execute(f"DELETE FROM {table} WHERE game = ? AND number >= ?", (game, len(items)))
    database.executemany(
        f"REPLACE INTO {table} VALUES (?, ?, ?)",
        [(game, number, _text(items[number])) for number in (*changed, *range(len(old), len(items)))],
    )


def _read_list(database: sqlite3.Connection, table: str, game: str) -> bytes:
    rows = database.execute(f"SELECT CAST(body AS BLOB) FROM {table} WHERE game = ? ORDER BY number", (game,))
    return b"[%b]" % b",".join(body for (body,) in rows)


def _summary(text: bytes) -> Summary | None:
    try:
        return decode(text, type=Summary)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None


def _text(value: object) -> str:
    return encode(value).decode()
