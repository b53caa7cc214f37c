"""What a theme can ask for. The window draws itself from the kind of request."""

from collections.abc import Callable

from msgspec import Struct

from hostconsole.engine.events import Caption, PickCall, RollCall
from hostconsole.engine.identity import Option, Seat, Word


class Choices(Struct, frozen=True):
    """A secret choice from each chooser. Answered with a dict by seat, once the host closes them."""

    choosers: tuple[Seat, ...]
    options: tuple[Option, ...]
    objection: Callable[[Seat, Option], str | None]
    """Why this player may not choose that, whether or not it is among the options."""

    def legal(self, seat: Seat) -> list[Option]:
        return [option for option in self.options if self.objection(seat, option) is None]


class Dice(Struct, frozen=True):
    """One die for each roller, rolled in chat. Answered with the values in order."""

    prompt: Caption
    rollers: tuple[Seat, ...]
    sides: tuple[int, ...]
    anonymous: bool = False

    def call(self, fallen: int = 0) -> RollCall:
        """What the room may know of the dice that are still to fall."""
        return RollCall(self.sides[fallen:], () if self.anonymous else self.rollers[fallen:])


class Pick(Struct, frozen=True):
    """One of the options, picked in chat."""

    prompt: Caption
    options: tuple[Seat | Word, ...]
    attacker: Seat | None = None
    """Whose battle this settles, if any. A secret."""

    def call(self) -> PickCall:
        return PickCall(self.options)


class Deal(Struct, frozen=True):
    """A different player for each role, drawn in private or entered by the host."""

    key: str
    roles: tuple[Word, ...]
    among: tuple[Seat, ...]


class Shuffle(Struct, frozen=True):
    """These players in an order drawn in private. The host is not asked."""

    key: str
    among: tuple[Seat, ...]


class Decision(Struct, frozen=True):
    """The host's own decision. Answered with the option and, if there are actors, who acts."""

    prompt: Caption
    options: tuple[Option, ...]
    suggested: Option | None = None
    actors: tuple[Seat, ...] = ()
    stakes: Caption | None = None


Request = Choices | Dice | Pick | Deal | Shuffle | Decision


def is_battle(request: Request | None) -> bool:
    """A battle is finished whoever leaves. Any other request is broken off, and answered with None."""
    return isinstance(request, Dice) or (isinstance(request, Pick) and request.attacker is not None)
