"""Nicknames, for the games in which players fight under one."""

from collections.abc import Iterable

from hostconsole.engine.events import RoomEvent
from hostconsole.engine.forms import Text
from hostconsole.engine.identity import Pair, Seat
from hostconsole.engine.names import user_id
from hostconsole.engine.rules import CutShort, Script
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
        """Any old nickname stands until the new one is in, or a stat would be told beside a username."""
        answers = yield from self._game.ask("send_nicknames", _FORM, seats, objection=self._objection)
        self.of.update(answers)
        self._game.table.answers = {}

    def ask_everyone_again(self) -> Script[None]:
        """For a newcomer: a lone new nickname, or one that has been unmasked, would stand out."""
        game = self._game
        is_in_round, game.in_final = game.in_final is not None, None
        game.say("setting_up_again")
        yield from self.ask(game.living)
        if is_in_round:
            game.table.round -= 1
            raise CutShort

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
        # Another's old nickname stays taken, so that no name passes from one player to the next.
        taken = (*self.of.items(), *table.answers.items())
        is_taken = any(other != seat and str(name).lower() == wanted for other, name in taken)
        return "That name is taken." if is_taken else None
