"""Past games: finding, reading, exporting, deleting and taking them up again."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from hostconsole.chat.wording import game_title
from hostconsole.controller.log import whole_log
from hostconsole.controller.replay import replay, setup_after, summarize
from hostconsole.controller.sitting import new_id
from hostconsole.controller.view import LogRow, Note, Tone
from hostconsole.engine.refusal import Refusal
from hostconsole.storage import handover, tables
from hostconsole.storage.exports import FORMATS, Format, Scope, file_stem
from hostconsole.storage.record import Record
from hostconsole.storage.tables import Listing, Tally

if TYPE_CHECKING:
    from hostconsole.controller.console import Console

__all__ = ["FORMATS", "Format", "GameRow", "History", "Listing", "Record", "Scope", "file_stem", "write_file"]


class GameRow(NamedTuple):
    date: str
    theme: str
    result: str
    players: str


class History:
    """Any of these may raise Refusal."""

    def __init__(self, console: "Console") -> None:
        self._console, self._store = console, console.store

    def games(self, player: str = "") -> list[Listing]:
        return self._store.query(lambda database: tables.list_games(database, player))

    @staticmethod
    def describe(game: Listing) -> GameRow:
        date = game.date[:16].replace("T", " ")
        if (summary := game.summary) is None:
            return GameRow(date, "", "Unreadable", "")
        return GameRow(
            date, game_title(summary.theme, summary.mods), summary.outcome, ", ".join(summary.players)
        )

    def players(self) -> list[Tally]:
        return self._store.query(tables.tally_players)

    def record(self, game: str) -> Record:
        return self._store.load(game)

    def log(self, game: str) -> tuple[LogRow, ...]:
        return whole_log(self.record(game))

    def delete(self, game: str) -> None:
        if game == self._store.get("current"):
            self._console.new_game()
            self._store.keep(self._console.sitting.record)
            self._store.flush()
        self._store.delete(game)

    def play_again(self, game: str) -> None:
        self._console.new_game(self.record(game).summary.players)

    def resume(self, game: str) -> None:
        self._console.switch_to(self._console.sit(self.record(game)))

    def hand_over(self, path: Path) -> None:
        write_file(path, handover.dump(self._console.sitting.record))
        self._console.feedback = [Note(f"Saved as {path}, secrets and all.", Tone.GOOD)]

    def take_over(self, path: Path) -> None:
        record = handover.load(path)
        try:
            replay(record, len(record.steps))
            game = replay(record, record.cursor)
        except Refusal as refusal:
            raise Refusal(f"That game breaks the rules. {refusal}") from None
        # With an id of its own it can never overwrite a game that is stored here.
        record = replace(record, id=new_id(), summary=summarize(setup_after(record, record.cursor), game))
        self._console.switch_to(self._console.sit(record))


def write_file(path: Path, data: bytes) -> None:
    """Whole or not at all, and for this user alone, as it may hold secrets."""
    try:
        with TemporaryDirectory(dir=path.parent) as scratch:
            draft = Path(scratch, path.name)
            draft.touch(mode=0o600)
            draft.write_bytes(data)
            draft.replace(path)
    except OSError as error:
        raise Refusal(f"The file could not be written: {error.strerror}.") from None
