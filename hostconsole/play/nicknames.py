"""Nicknames, for the games in which players fight under one."""

from collections.abc import Iterable

from hostconsole.engine.events import RoomEvent
from hostconsole.engine.forms import Text
from hostconsole.engine.identity import Pair, Seat
from hostconsole.engine.names import user_id
from hostconsole.engine.rules import Script
from hostconsole.play.asking import Asking
from hostconsole.play.refereeing import NICKNAME

_FORM = Text(NICKNAME, longest=15, one_word=True)
# One would be read as a pass, and the other would set off the room's highlight for a new game.
_RESERVED = ("pass", "survgame")


class Nicknames:
    def __init__(self, game: Asking) -> None:
        self._game = game
        self.of = game.stat(NICKNAME, "", secret=True, fixed=True)

    def ask(self, seats: list[Seat]) -> Script[None]:
        self._game.table.masked = False
        for seat in seats:
            self.of.pop(seat, None)
        answers = yield from self._game.ask("send_nicknames", _FORM, seats, objection=self._objection)
        self.of.update(answers)
        self._game.table.answers = {}

    def unmask(self, seat: Seat) -> None:
        if self.of[seat]:
            self._game.reveal("unmasked", nickname=self.of[seat], player=Seat(seat))

    def unmasking(self, seats: Iterable[Seat]) -> list[RoomEvent]:
        pairs = tuple(Pair(seat, self.of[seat]) for seat in seats if self.of[seat])
        return [RoomEvent("all_unmasked", {"nicknames": pairs}, reveals=True)] if pairs else []

    def _objection(self, seat: Seat, nickname: str) -> str | None:
        table, wanted = self._game.table, nickname.lower()
        if wanted in _RESERVED:
            return f"The name cannot be “{wanted}”."
        if wanted in map(user_id, table.names):
            return "That is the name of a player in this game."
        taken = {**self.of, **table.answers}
        is_taken = any(other != seat and str(name).lower() == wanted for other, name in taken.items())
        return "That name is taken." if is_taken else None
