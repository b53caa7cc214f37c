"""Modifications of how attacks are chosen."""

from hostconsole.engine.events import RoomEvent
from hostconsole.engine.identity import Seat
from hostconsole.engine.rules import Script
from hostconsole.play.modification import Modification
from hostconsole.play.nicknames import Nicknames
from hostconsole.play.theme import Theme


class Spotlight(Modification[Theme]):
    key, kind = "spotlight", "choosing"

    def choose_attacks(self) -> Script[bool]:
        yield from self.game.spotlight()
        return True


class Anonymous(Modification[Theme]):
    key, kind = "anonymous", "choosing"
    sets_up_again = True

    def prepare(self) -> None:
        self.nicknames = Nicknames(self.game)

    def set_up(self) -> Script[None]:
        yield from self.nicknames.ask(self.game.living)
        self.game.table.masked = True

    def welcome(self, seat: Seat) -> Script[None]:
        yield from self.nicknames.ask_everyone_again()

    def unmask(self, seat: Seat) -> None:
        self.nicknames.unmask(seat)

    def unmasking(self) -> list[RoomEvent]:
        return self.nicknames.unmasking(self.game.living)
