from collections.abc import Iterator, Mapping, Sequence

from hostconsole.engine.events import Caption
from hostconsole.engine.identity import Option, Pair, Seat, Spot, Word
from hostconsole.engine.journal import Setup
from hostconsole.engine.requests import Choices, Decision, Dice, Pick
from hostconsole.engine.rules import HouseRule, Rules, Script
from hostconsole.themes.hide_and_seek import events
from hostconsole.themes.hide_and_seek.extended import Extended
from hostconsole.themes.hide_and_seek.freeze_tag import FreezeTag
from hostconsole.themes.hide_and_seek.juggernaut import Juggernaut

MODIFICATIONS = (Extended, Juggernaut, FreezeTag)
SEEKER, HIDERS = Word("seeker"), Word("hiders")


class HideAndSeek(Rules):
    """One seeker hunts everybody else, with one life fewer than there are spots."""

    key = "hide-and-seek"
    uses_spots = True
    mods = {mod.key: mod.extra_spots for mod in MODIFICATIONS}  # noqa: RUF012
    house_rules = (
        HouseRule("removed_spot", ("searched", "host")),
        *(rule for mod in MODIFICATIONS for rule in mod.house_rules),
    )
    sides = (SEEKER, HIDERS)

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.spots = self.table.spots
        self.lives = len(self.spots) - 1
        self.picked: Seat | None = None
        self.last_tagged: list[Seat] = []
        self.modifications = [mod(self) for mod in MODIFICATIONS if mod.key in setup.mods]

    @property
    def seeker(self) -> Seat:
        assert self.picked is not None
        return self.picked

    @property
    def hiders(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.table.living if seat != self.picked)

    @property
    def seeker_sides(self) -> int:
        return 100 + 10 * len(self.spots) + sum(mod.extra_sides() for mod in self.modifications)

    def opening(self) -> Script[None]:
        yield events.TagOpens()
        yield from (mod.announcement for mod in self.modifications)
        yield from self.unusual_house_rules()
        yield events.SeekerWanted()
        while (picked := (yield Pick(events.SeekerPrompt(), tuple(self.table.living)))) is None:
            yield from self.catch_up()
        self.picked = picked
        yield events.SeekerPicked(picked)

    def round(self) -> Script[None]:
        yield events.TagRoundOpens(self.table.round, self.seeker)
        yield self._pl()
        while (choices := (yield Choices(tuple(self.table.living), tuple(self.spots), self._closed))) is None:
            yield from self.catch_up()
            yield self._pl()

        searched = choices[self.seeker]
        found = [hider for hider in self.hiders if choices[hider] == searched]
        tagged = yield from self._search(searched, found)
        for mod in self.modifications:
            yield from mod.after_search(found, tagged)
        if not tagged:
            yield from self.lose_lives(1, searched if self.house["removed_spot"] == "searched" else None)
        yield from self.catch_up()
        for mod in self.modifications:
            yield from mod.end_round()

    def _search(self, spot: Spot, found: list[Seat]) -> Script[list[Seat]]:
        """Returns the hiders who are tagged."""
        if not found:
            yield events.NobodyFound(self.seeker, spot)
            return []
        yield events.HidersFound(self.seeker, spot, tuple(found))
        seeker_roll, *hider_rolls = yield Dice(
            events.SearchPrompt(self.seeker, tuple(found)),
            (self.seeker, *found),
            (self.seeker_sides, *[100] * len(found)),
        )
        rolls = list(map(Pair, found, hider_rolls))
        caught = tuple(roll for roll in rolls if roll.value <= seeker_roll)
        escaped = tuple(roll for roll in rolls if roll.value > seeker_roll)
        tagged = [roll.seat for roll in caught]
        yield events.SeekerRolled(self.seeker, seeker_roll)
        if caught:
            yield events.HidersTagged(caught)
            self.last_tagged = tagged
        if escaped:
            yield events.HidersEscaped(escaped)
        for hider in tagged:
            self.table.put_out(hider)
        return tagged

    def lose_lives(self, count: int, spot: Spot | None = None) -> Script[None]:
        """Each life takes a spot with it: this one, or else the host's choice."""
        self.lives -= count
        if count:
            yield events.LivesLost(self.seeker, count, self.lives)
        while self.lives and len(self.spots) > self.lives + 1:
            removed = spot if spot is not None else (yield from self._ask_for_spot())
            self.spots.remove(removed)
            yield events.SpotRemoved(removed)
        yield from self.catch_up()

    def _ask_for_spot(self) -> Script[Spot]:
        while True:
            yield from self.catch_up()
            if answer := (yield Decision(events.RemovalPrompt(), tuple(self.spots), self.spots[-1])):
                return Spot(answer[0])

    def decided(self) -> bool:
        return not self.lives or len(self.table.living) < 2 or self.picked in self.table.gone

    def contenders(self) -> Sequence[Sequence[Seat]]:
        if self.picked is None:
            return [self.table.living]
        if self.hiders:
            return [self.hiders, [self.seeker]]
        return [[self.seeker], self.last_tagged]

    def side_of(self, winner: Seat) -> Word:
        return SEEKER if winner == self.picked else HIDERS

    def open_spots(self) -> Sequence[Spot]:
        return self.spots

    def status(self) -> Caption | None:
        return None if self.picked is None else events.TagStatus(self.seeker, self.lives, self.seeker_sides)

    def badges(self) -> Mapping[Seat, Caption]:
        if self.picked is None:
            return {}
        badges: dict[Seat, Caption] = {self.seeker: events.SeekerBadge()}
        for mod in self.modifications:
            badges.update(mod.badges())
        return badges

    def advice(self) -> Iterator[Caption]:
        yield events.TagAdvice(len(self.spots), self.lives, self.seeker_sides)
        for mod in self.modifications:
            yield from mod.advice()

    def _pl(self) -> events.TagPl:
        return events.TagPl(self.hiders, self.seeker, self.lives, tuple(self.spots))

    def _closed(self, seat: Seat, spot: Option) -> str | None:
        return None if spot in self.spots else f"{self.table.spot_names[int(spot)]} has been removed."
