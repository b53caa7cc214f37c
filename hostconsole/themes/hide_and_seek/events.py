from hostconsole.engine.events import Caption, RoomEvent
from hostconsole.engine.identity import Pair, Seat, Spot


class TagOpens(RoomEvent, frozen=True):
    pass


class SeekerWanted(RoomEvent, frozen=True):
    joins = True


class SeekerPicked(RoomEvent, frozen=True):
    seeker: Seat


class TagRoundOpens(RoomEvent, frozen=True):
    round: int
    seeker: Seat


class TagPl(RoomEvent, frozen=True):
    hiders: tuple[Seat, ...]
    seeker: Seat
    lives: int
    spots: tuple[Spot, ...]


class NobodyFound(RoomEvent, frozen=True):
    seeker: Seat
    spot: Spot


class HidersFound(RoomEvent, frozen=True):
    seeker: Seat
    spot: Spot
    hiders: tuple[Seat, ...]


class SeekerRolled(RoomEvent, frozen=True):
    seeker: Seat
    roll: int


class HidersTagged(RoomEvent, frozen=True):
    joins = True
    hiders: tuple[Pair, ...]


class HidersEscaped(RoomEvent, frozen=True):
    joins = True
    hiders: tuple[Pair, ...]


class LivesLost(RoomEvent, frozen=True):
    joins = True
    seeker: Seat
    lost: int
    lives: int


class SpotRemoved(RoomEvent, frozen=True):
    joins = True
    spot: Spot


class SeekerPrompt(Caption, frozen=True):
    pass


class SearchPrompt(Caption, frozen=True):
    seeker: Seat
    hiders: tuple[Seat, ...]


class RemovalPrompt(Caption, frozen=True):
    pass


class TagStatus(Caption, frozen=True):
    seeker: Seat
    lives: int
    sides: int


class SeekerBadge(Caption, frozen=True):
    pass


class TagAdvice(Caption, frozen=True):
    spots: int
    lives: int
    sides: int
