from collections.abc import Iterator, Sequence

from hostconsole.engine.events import RoomEvent
from hostconsole.engine.identity import Seat
from hostconsole.themes.hide_and_seek.modification import Modification

SIDES_PER_TAG = 10


class JuggernautOpens(RoomEvent, frozen=True):
    joins = True


class JuggernautGrows(RoomEvent, frozen=True):
    joins = True
    sides: int


class Juggernaut(Modification):
    """Every tag makes the seeker's die bigger, even if that hider is rescued later."""

    key = "juggernaut"
    announcement = JuggernautOpens()
    tags = 0

    def extra_sides(self) -> int:
        return SIDES_PER_TAG * self.tags

    def after_search(self, found: Sequence[Seat], tagged: Sequence[Seat]) -> Iterator[RoomEvent]:
        self.tags += len(tagged)
        if tagged and self.game.hiders:
            yield JuggernautGrows(self.game.seeker_sides)
