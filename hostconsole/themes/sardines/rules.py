from collections.abc import Iterator, Mapping, Sequence

from hostconsole.engine.events import Caption
from hostconsole.engine.identity import Option, Seat, Spot, Word
from hostconsole.engine.journal import Setup
from hostconsole.engine.requests import Choices, Pick
from hostconsole.engine.rolloff import roll_off
from hostconsole.engine.rules import CutShort, HouseRule, Rules, Script
from hostconsole.themes.sardines import events

HIDING, FINDING = Word("hiding"), Word("finding")
SURVIVAL = Word("survival")


class Sardines(Rules):
    """One player hides and everyone else searches. Half of those who search a wrong spot go out."""

    key = "sardines"
    variant_of = "hide-and-seek"
    uses_spots = True
    spots_can_be_added = True
    house_rules = (HouseRule("odd_half", ("down", "up")),)
    sides = (HIDING, FINDING)

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.hider: Seat | None = None
        self.spots = self.table.spots[:2]
        self.rounds_revealed = 0
        self.podium: list[Sequence[Seat]] = []

    @property
    def is_final(self) -> bool:
        return len(self.table.living) == 2

    def opening(self) -> Script[None]:
        yield events.SardinesOpens()
        yield from self.unusual_house_rules()

    def next_round(self) -> int:
        return self.rounds_revealed + 1

    def round(self) -> Script[None]:
        hider = yield from self._pick_hider()
        choices = yield from self._collect_choices(hider)
        self.rounds_revealed += 1

        seekers = self._seekers()
        finders = tuple(seat for seat in seekers if choices[seat] == choices[hider])
        if not finders:
            self.podium = [[hider], seekers]
            yield events.HiderNotFound(hider)
            return
        yield events.HiderFound(hider, choices[hider], finders)
        if self.is_final:
            self.podium = [finders, [hider]]
            return
        yield events.FindersAreSafe()
        for spot in self.spots:
            if spot != choices[hider]:
                yield from self._thin_out(spot, [seat for seat in self._seekers() if choices[seat] == spot])

    def _pick_hider(self) -> Script[Seat]:
        self.hider = None
        self._open_the_spots()
        yield events.FinalOpens() if self.is_final else events.SardinesRoundOpens(self.table.round)
        while (hider := (yield Pick(events.HiderPrompt(), tuple(self.table.living)))) is None:
            yield from self.catch_up()
            if self.is_final:
                yield events.FinalOpens()
        self.hider = hider
        self._open_the_spots()
        yield events.HiderPicked(hider)
        return Seat(hider)

    def _open_the_spots(self) -> None:
        self.spots = self.table.spots[: 2 if self.is_final else self.table.round + 1]

    def _collect_choices(self, hider: Seat) -> Script[dict[Seat, Spot]]:
        while True:
            yield events.SardinesPl(hider, self._seekers(), tuple(self.spots))
            request = Choices(tuple(self.table.living), tuple(self.spots), self._closed)
            choices: dict[Seat, Spot] | None = yield request
            if choices:
                return choices
            yield from self.catch_up()
            # A leaver can also turn the round into the final, which has only two spots.
            if hider in self.table.gone or (self.is_final and len(self.spots) > 2):
                yield events.RoundStartsAgain()
                raise CutShort

    def _thin_out(self, spot: Spot, searchers: list[Seat]) -> Script[None]:
        half = (len(searchers) + (self.house["odd_half"] == "up")) // 2
        if len(searchers) == 1 and half:
            yield events.AloneAndSafe(searchers[0], spot)
        elif len(searchers) == 1:
            self.table.put_out(searchers[0])
            yield events.AloneAndOut(searchers[0], spot)
        elif searchers:
            yield events.WrongSpot(spot, len(searchers), half)
            survivors = yield from roll_off(self, searchers, half, SURVIVAL, ranked=False)
            losers = tuple(seat for seat in searchers if seat not in survivors and seat in self.table.living)
            for seat in losers:
                self.table.put_out(seat)
            if losers:
                yield events.SearchersOut(losers)
        yield from self.catch_up()

    def decided(self) -> bool:
        return bool(self.podium) or len(self.table.living) < 2

    def contenders(self) -> Sequence[Sequence[Seat]]:
        return self.podium or [self.table.living]

    def side_of(self, winner: Seat) -> Word:
        return HIDING if winner == self.hider else FINDING

    def open_spots(self) -> Sequence[Spot]:
        return self.spots

    def status(self) -> Caption | None:
        return None if self.hider is None else events.SardinesStatus(self.hider, len(self.spots))

    def badges(self) -> Mapping[Seat, Caption]:
        return {} if self.hider is None else {self.hider: events.HiderBadge()}

    def advice(self) -> Iterator[Caption]:
        yield events.SardinesAdvice(len(self.table.spot_names))

    def _seekers(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.table.living if seat != self.hider)

    def _closed(self, seat: Seat, spot: Option) -> str | None:
        return None if spot in self.spots else f"{self.table.spot_names[int(spot)]} is not open this round."
