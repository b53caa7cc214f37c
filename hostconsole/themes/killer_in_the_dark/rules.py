from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from hostconsole.engine.events import Caption, Event, PlayerEvent, RoomEvent
from hostconsole.engine.identity import PASS, Option, Pair, Seat, Word
from hostconsole.engine.journal import Setup
from hostconsole.engine.requests import Choices, Deal, Dice, Pick, Shuffle
from hostconsole.engine.rules import HouseRule, Rules, Script
from hostconsole.themes.killer_in_the_dark import events

KILLER, COP, CITIZEN = Word("killer"), Word("cop"), Word("citizen")
HIT, MISS = Word("hit"), Word("miss")


class KillerInTheDark(Rules):
    """Whoever kills the Serial Killer wins, unless the Serial Killer is the last one alive."""

    key = "killer-in-the-dark"
    fewest_players = 5
    house_rules = (
        HouseRule("tie", ("reroll", "defender")),
        HouseRule("second_place", ("survivors", "killer")),
    )
    sides = (KILLER, COP, CITIZEN)

    killer: Seat
    cop: Seat

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.deals = 0
        self.dealt = False
        self.passed: set[Seat] = set()
        self.killed_this_round: set[Seat] = set()
        """Those who have made a kill, which is what makes the Cop sure of them."""
        self.exposed_in: int | None = None
        self.victims: list[Seat] = []
        self.slayer: Seat | None = None

    def opening(self) -> Script[None]:
        yield events.KillerOpens()
        yield from self.unusual_house_rules()
        yield from self._deal()

    def _deal(self) -> Script[None]:
        self.dealt = False
        self.deals += 1
        while not (drawn := (yield Deal(f"deal {self.deals}", (KILLER, COP), tuple(self.table.living)))):
            yield from self.see_off()
        self.killer, self.cop = drawn
        again, self.table.deal_is_void = self.table.deal_is_void, False
        self.dealt = True
        yield events.RolesDrawn(self.killer, self.cop)
        if again:
            yield events.RolesDealtAgain()
        yield from self.briefing(self.killer)
        yield from self.briefing(self.cop)
        if not again:
            yield events.RolesDealt()

    def round(self) -> Script[None]:
        table = self.table
        targets = yield from self._collect_targets()
        self.passed = {seat for seat, target in targets.items() if target == PASS}
        self.killed_this_round = set()
        citizens = tuple(seat for seat in table.living if seat not in (self.killer, self.cop))
        order = yield Shuffle(f"order {table.round}", citizens)
        for attacker in (self.killer, *(order or ()), self.cop):
            target = targets.get(attacker)
            if isinstance(target, Seat) and attacker not in table.out_in and target not in table.out_in:
                yield from self._attack(attacker, target)
            yield from self.catch_up()

    def _collect_targets(self) -> Script[dict[Seat, Option]]:
        yield events.NightFalls(self.table.round)
        while True:
            living = tuple(self.table.living)
            yield events.KillerPl(len(living), living)
            targets: dict[Seat, Option] | None = yield Choices(living, (*living, PASS), self.objection)
            if targets:
                return targets
            yield from self.catch_up()
            if self.table.deal_is_void:
                yield from self._deal()
            else:
                yield events.ChooseAgain()

    def objection(self, seat: Seat, target: Option) -> str | None:
        if target == PASS:
            return "Nobody may pass two rounds in a row." if seat in self.passed else None
        if target == seat:
            return "Players cannot attack themselves."
        return f"{self.table.names[int(target)]} is out of the game." if target in self.table.out_in else None

    def _attack(self, attacker: Seat, target: Seat) -> Script[None]:
        yield events.AttackMade(self.table.round, attacker, target)
        yield self._announcement(attacker, target)
        if not (yield from self._battle(attacker, target)):
            return
        if not self._is_sure(attacker, target):
            yield events.HitOrMiss()
            if (yield Pick(events.HitPrompt(), (HIT, MISS), attacker)) == MISS:
                yield events.AttackMisses()
                return
            yield events.AttackHits()
        yield from self._kill(attacker, target)

    def _announcement(self, attacker: Seat, target: Seat) -> RoomEvent:
        if attacker == self.killer:
            return events.KillerAttacks(target)
        if attacker == self.cop:
            return events.CopAttacks()
        if target == self.killer and self.exposed_in is not None:
            return events.ExposedKillerAttacked(attacker)
        return events.CitizenAttacks(target)

    def _battle(self, attacker: Seat, target: Seat) -> Script[bool]:
        """Whether the attacker wins the roll."""
        while True:
            attack, defence = yield Dice(
                events.AttackPrompt(), (attacker, target), (100, 100), anonymous=True
            )
            if attack != defence:
                won = bool(attack > defence)
                yield events.AttackWon(attack, defence) if won else events.AttackLost(attack, defence)
                return won
            if self.house["tie"] == "defender":
                yield events.TieDefended(attack)
                return False
            yield events.TieRolledAgain(attack)

    def _is_sure(self, attacker: Seat, target: Seat) -> bool:
        if attacker == self.killer:
            return True
        if attacker == self.cop:
            return target in self.killed_this_round
        return target == self.killer and self.exposed_in == self.table.round

    def _kill(self, attacker: Seat, victim: Seat) -> Script[None]:
        self.table.put_out(victim)
        self.victims.append(victim)
        self.killed_this_round.add(attacker)
        yield events.CopKills(victim) if attacker == self.cop else events.VictimDies(victim)
        if victim == self.killer:
            self.slayer = attacker
            yield events.KillerKilled(victim, attacker)
        elif victim == self.cop:
            yield events.CopKilled(victim, attacker)
            if attacker == self.killer:
                self.exposed_in = self.table.round
                yield events.KillerExposed(attacker)

    def decided(self) -> bool:
        return self.killer in self.table.out_in or len(self.table.living) == 1

    def contenders(self) -> Sequence[Sequence[Seat]]:
        living = self.table.living
        if self.killer in living:
            return [[self.killer], self.victims[-1:]]
        if self.slayer not in living:
            return [living]
        survivors = living if self.house["second_place"] == "survivors" else []
        return [[self.slayer], survivors, [self.killer]]

    def verdict(self) -> Iterator[RoomEvent]:
        if self.slayer is None and self.killer in self.table.gone:
            yield events.KillerLeft(self.killer)

    def unmasking(self) -> Iterator[RoomEvent]:
        if self.dealt:
            yield events.RolesRevealed(self.killer, self.cop)

    def recap(self, history: Iterable[Event]) -> Iterator[RoomEvent]:
        attacks = (event for event in history if isinstance(event, events.AttackMade))
        for number, made in groupby(attacks, key=lambda attack: attack.round):
            yield events.AttacksRevealed(number, tuple(Pair(each.attacker, each.target) for each in made))

    def briefing(self, seat: Seat) -> Iterator[PlayerEvent]:
        if self.dealt:
            told = {KILLER: events.YouAreTheKiller, COP: events.YouAreTheCop, CITIZEN: events.YouAreACitizen}
            yield told[self.side_of(seat)](seat)

    def side_of(self, winner: Seat) -> Word:
        return KILLER if winner == self.killer else COP if winner == self.cop else CITIZEN

    def roles(self) -> Mapping[Seat, Word]:
        seats = map(Seat, range(len(self.table.names)))
        return {seat: self.side_of(seat) for seat in seats} if self.dealt else {}

    def status(self) -> Caption | None:
        return events.KillerStatus(len(self.table.living))

    def badges(self) -> Mapping[Seat, Caption]:
        return {} if self.exposed_in is None else {self.killer: events.ExposedBadge()}
