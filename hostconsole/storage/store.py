"""Keeps games and settings on disk, and holds them in memory for as long as the disk will not."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from hostconsole.engine.refusal import Refusal
from hostconsole.storage import tables
from hostconsole.storage.database import StoreRefused, is_damage, open_database, open_for_reading, set_aside
from hostconsole.storage.record import Record

T = TypeVar("T")

_IN_MEMORY = "The game goes on in memory, and can be exported."


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.warning = ""
        """Why things are not being saved just now."""
        self.notice = ""
        """What was found damaged, and what became of it."""
        self._database: sqlite3.Connection | None = None
        self._refused = False
        self._meta: dict[str, str] = {}
        self._unsaved_meta: dict[str, str] = {}
        self._unsaved: dict[str, Record] = {}
        self._on_disk: Record | None = None
        self.flush()
        with suppress(Refusal):
            self._meta = self.query(tables.read_meta)

    @property
    def is_behind(self) -> bool:
        return bool(self.warning) and not self._refused

    def get(self, key: str) -> str | None:
        return self._meta.get(key)

    def put(self, key: str, value: str) -> None:
        """Written by the next flush."""
        if self._meta.get(key) != value:
            self._meta[key] = self._unsaved_meta[key] = value

    def keep(self, record: Record) -> None:
        """Makes it the game in progress. Written by the next flush."""
        if record is not self._on_disk or record.id in self._unsaved:
            self._unsaved[record.id] = record
        self.put("current", record.id)

    def load(self, game: str) -> Record:
        if game in self._unsaved:
            return self._unsaved[game]
        record = self.query(lambda database: tables.read_record(database, game))
        if game == self.get("current"):
            self._on_disk = record
        return record

    def delete(self, game: str) -> None:
        self.query(lambda database: tables.delete_game(database, game))
        self._unsaved.pop(game, None)

    def query(self, ask: Callable[[sqlite3.Connection], T]) -> T:
        try:
            if self._database:
                return ask(self._database)
            if not self._refused and (reader := open_for_reading(self.folder)):
                try:
                    return ask(reader)
                finally:
                    reader.close()
        except (sqlite3.Error, OSError, StoreRefused) as error:
            if is_damage(error):
                self._give_up_on_damage()
            raise Refusal(f"The saved games cannot be reached: {error}.") from None
        raise Refusal(f"The saved games cannot be reached. {self.warning}")

    def flush(self) -> None:
        """Writes all that is owed, in one transaction, or says in `warning` why not."""
        if self._refused:
            return
        try:
            try:
                self._write()
            except sqlite3.Error as error:
                if not is_damage(error):
                    raise
                self._set_aside()
                self._write()
            self.warning = ""
        except StoreRefused as refusal:
            self._refused, self.warning = True, f"{refusal} Nothing here is saved. {_IN_MEMORY}"
        except (sqlite3.Error, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            self.warning = f"Not saved: {cause}. {_IN_MEMORY} It is saved as soon as that is possible."
            if getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_READONLY:
                # A connection that was opened read-only stays so.
                self.close()

    def close(self) -> None:
        if self._database:
            self._database.close()
            self._database = None

    def _write(self) -> None:
        database = self._database = self._database or open_database(self.folder)
        if not (self._unsaved or self._unsaved_meta):
            return
        on_disk = self._on_disk
        with database:
            for record in self._unsaved.values():
                tables.write_record(
                    database, record, on_disk if on_disk and on_disk.id == record.id else None
                )
            for key, value in self._unsaved_meta.items():
                tables.write_meta(database, key, value)
            if current := self._unsaved_meta.get("current"):
                tables.delete_empty_setups(database, but=current)
        self._on_disk = self._unsaved.get(self._meta.get("current", ""), on_disk)
        self._unsaved, self._unsaved_meta = {}, {}

    def _give_up_on_damage(self) -> None:
        with suppress(OSError):
            self._set_aside()
            self.flush()

    def _set_aside(self) -> None:
        """All that is known in memory, or can still be read, is then owed to a new store."""
        sound = list(tables.readable_records(self._database)) if self._database else []
        self.close()
        name = set_aside(self.folder)
        self.notice = f"The store was damaged, and is set aside as {name}. Games that could be read are kept."
        sound += [self._on_disk] if self._on_disk else []
        self._unsaved = {record.id: record for record in sound} | self._unsaved
        self._on_disk, self._unsaved_meta = None, dict(self._meta)
