"""Who is at the game and what things are called: the state that every theme shares."""

from bisect import insort

from hostconsole.engine.identity import Option, Seat, Spot
from hostconsole.engine.journal import Setup
from hostconsole.engine.names import check_player, check_spot, user_id
from hostconsole.engine.refusal import Refusal


class Table:
    def __init__(self, setup: Setup) -> None:
        self.names = list(setup.players)
        self.spot_names = list(setup.spots)
        self.living = [Seat(number) for number in range(len(self.names))]
        self.out_in: dict[Seat, int] = {}
        self.gone: set[Seat] = set()
        self.leaving: list[Seat] = []
        """Removed by the host, and not yet seen off because a battle is under way."""
        self.round = 0
        self.choices: dict[Seat, Option] = {}
        self.doors_open = True
        """Until round 1's choices close, players may join and roles may be dealt again."""
        self.deal_is_void = False
        self.past_seats: dict[str, Seat] = {}
        """By the id of each name that a rename or a substitute has replaced."""

    def seat(self, number: int) -> Seat:
        if not 0 <= number < len(self.names):
            raise Refusal(f"There is no seat {number} in this game.")
        return Seat(number)

    def spot(self, number: int) -> Spot:
        if not 0 <= number < len(self.spot_names):
            raise Refusal(f"There is no spot {number} in this game.")
        return Spot(number)

    @property
    def spots(self) -> list[Spot]:
        return [Spot(number) for number in range(len(self.spot_names))]

    def label(self, thing: Seat | Spot) -> str:
        return self.names[thing] if isinstance(thing, Seat) else self.spot_names[thing]

    def put_out(self, seat: Seat) -> None:
        if seat not in self.out_in:
            self.living.remove(seat)
            self.out_in[seat] = self.round

    def bring_back(self, seat: Seat) -> None:
        del self.out_in[seat]
        insort(self.living, seat)

    def add_player(self, name: str) -> Seat:
        seat = Seat(len(self.names))
        self._check_newcomer(seat, name)
        self.names.append(name)
        self.living.append(seat)
        return seat

    def rename_player(self, seat: Seat, name: str) -> str:
        """Returns the old name."""
        old = self.names[seat]
        if name == old:
            raise Refusal(f"That seat is {old}'s already.")
        self._check_newcomer(seat, name)
        self.past_seats[user_id(old)] = seat
        self.names[seat] = name
        return old

    def add_spot(self, name: str) -> None:
        check_spot(name, self.spot_names)
        self.spot_names.append(name)

    def rename_spot(self, spot: Spot, name: str) -> str:
        """Returns the old name."""
        check_spot(name, self.spot_names[:spot] + self.spot_names[spot + 1 :])
        old, self.spot_names[spot] = self.spot_names[spot], name
        return old

    def _check_newcomer(self, seat: Seat, name: str) -> None:
        check_player(name, self.names[:seat] + self.names[seat + 1 :])
        if self.past_seats.get(user_id(name), seat) != seat:
            raise Refusal(f"{name} has held another seat in this game, and may know its secrets.")
