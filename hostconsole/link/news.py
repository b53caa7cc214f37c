"""What the connection reports."""

from msgspec import Struct


class Challenge(Struct, frozen=True):
    challstr: str


class Named(Struct, frozen=True):
    """Who the server takes this connection for. The host's browser can change it at any time."""

    name: str
    is_guest: bool = False


class Entered(Struct, frozen=True):
    """We are in the room, with these users."""

    users: tuple[str, ...]


class Chat(Struct, frozen=True):
    rank: str
    sender: str
    text: str


class Box(Struct, frozen=True):
    """A real result box, as the text that copying it would give."""

    sender: str
    text: str


class Pm(Struct, frozen=True):
    sender: str
    recipient: str
    text: str


class PmFailed(Struct, frozen=True):
    recipient: str
    cause: str


class Unregistered(Struct, frozen=True):
    user: str


class Presence(Struct, frozen=True):
    name: str
    present: bool


class NewName(Struct, frozen=True):
    old_id: str
    name: str


class Refused(Struct, frozen=True):
    cause: str


class Popup(Struct, frozen=True):
    """What the browser would show in a box of its own: a refusal, a mute or a ban."""

    text: str


class Dropped(Struct, frozen=True):
    retry_in: float
    cause: str = ""


class Failed(Struct, frozen=True):
    """The link has ended, and trying again would not help."""

    cause: str


News = (
    Challenge
    | Named
    | Entered
    | Chat
    | Box
    | Pm
    | PmFailed
    | Unregistered
    | Presence
    | NewName
    | Refused
    | Popup
    | Dropped
    | Failed
)
