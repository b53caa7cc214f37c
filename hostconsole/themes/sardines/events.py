from hostconsole.engine.events import Caption, RoomEvent
from hostconsole.engine.identity import Seat, Spot


class SardinesOpens(RoomEvent, frozen=True):
    pass


class SardinesRoundOpens(RoomEvent, frozen=True):
    round: int


class FinalOpens(RoomEvent, frozen=True):
    pass


class RoundStartsAgain(RoomEvent, frozen=True):
    joins = True


class HiderPicked(RoomEvent, frozen=True):
    hider: Seat


class SardinesPl(RoomEvent, frozen=True):
    hider: Seat
    seekers: tuple[Seat, ...]
    spots: tuple[Spot, ...]


class HiderFound(RoomEvent, frozen=True):
    hider: Seat
    spot: Spot
    finders: tuple[Seat, ...]


class HiderNotFound(RoomEvent, frozen=True):
    hider: Seat


class FindersAreSafe(RoomEvent, frozen=True):
    joins = True


class AloneAndOut(RoomEvent, frozen=True):
    joins = True
    player: Seat
    spot: Spot


class AloneAndSafe(RoomEvent, frozen=True):
    joins = True
    player: Seat
    spot: Spot


class WrongSpot(RoomEvent, frozen=True):
    spot: Spot
    searchers: int
    survivors: int


class SearchersOut(RoomEvent, frozen=True):
    joins = True
    players: tuple[Seat, ...]


class HiderPrompt(Caption, frozen=True):
    pass


class SardinesStatus(Caption, frozen=True):
    hider: Seat
    spots: int


class HiderBadge(Caption, frozen=True):
    pass


class SardinesAdvice(Caption, frozen=True):
    spots: int
