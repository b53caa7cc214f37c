"""What has happened. The audience is in the type, and the words are a key of the wording and its fields."""

from collections.abc import Mapping

from msgspec import Struct

from hostconsole.engine.identity import Seat


class Phrase(Struct, frozen=True):
    """Words with no audience yet: a caption for the window, or a field of an event."""

    key: str
    fields: Mapping[str, object] = {}


def phrase(key: str, /, **fields: object) -> Phrase:
    return Phrase(key, fields)


class RoomEvent(Phrase, frozen=True):
    """Said in the room. No field of it holds a secret that the rules keep."""

    reveals: bool = False
    """It gives a secret away, so it is copied only when the host asks."""


class PlayerEvent(Phrase, frozen=True, kw_only=True):
    """Told to one player by PM."""

    player: Seat
    topic: str = ""
    """A newer PM on the same topic withdraws one that is still waiting."""


class HostEvent(Phrase, frozen=True):
    """Seen only in the full export."""


class RoundBegins(Struct, frozen=True):
    """Files what follows under this round. It has no words."""

    number: int


Event = RoomEvent | PlayerEvent | HostEvent | RoundBegins


def announcement(key: str, /, **fields: object) -> RoomEvent:
    return RoomEvent(key, fields)


def reply(player: Seat, key: str, /, **fields: object) -> PlayerEvent:
    """A PM about a player's answer. Only the latest is worth sending."""
    return PlayerEvent(key, fields, player=player, topic=f"reply {player}")
