from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar

from hostconsole.engine.events import Caption, RoomEvent
from hostconsole.engine.identity import Seat
from hostconsole.engine.rules import HouseRule, Script

if TYPE_CHECKING:
    from hostconsole.themes.hide_and_seek.rules import HideAndSeek


class Modification:
    """The points at which a modification can change the base game. By default it changes nothing."""

    key: ClassVar[str]
    announcement: ClassVar[RoomEvent]
    extra_spots: ClassVar[tuple[str, ...]] = ()
    house_rules: ClassVar[tuple[HouseRule, ...]] = ()

    def __init__(self, game: "HideAndSeek") -> None:
        self.game = game

    def extra_sides(self) -> int:
        return 0

    def after_search(self, found: Sequence[Seat], tagged: Sequence[Seat]) -> Iterable[RoomEvent]:
        return ()

    def end_round(self) -> Script[None]:
        yield from ()

    def badges(self) -> Mapping[Seat, Caption]:
        return {}

    def advice(self) -> Iterable[Caption]:
        return ()
