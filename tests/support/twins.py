"""Generates twins: games whose secrets differ, and in which the rules reveal the same things."""

from itertools import permutations
from random import Random

from hostconsole.engine.identity import PASS
from hostconsole.engine.requests import Choices, Decision, Dice, Pick
from hostconsole.simulation import players as simulated
from tests.support.hosting import KILLER, NAMES, SARDINES
from tests.support.scenario import ScriptedChance

PLAYERS = NAMES[:8]


def play_twins(make_host, theme, mods, seed, compare):
    """Plays a pair step by step, calling `compare` after each. Returns how many secrets differed."""
    pair = [make_host(chance=ScriptedChance()) for _ in range(2)]
    for host in pair:
        host.do(host.console.toggle_secrets)
        host.start(theme, PLAYERS, mods=mods)
    twins = _Twins(pair, Random(seed), compare)
    if theme == KILLER:
        (twins.play_killer_to_the_end if seed % 2 else twins.play_killer)()
    else:
        twins.play_hiding(theme)
    return twins.differences


class _Twins:
    def __init__(self, pair, chance, compare):
        self.pair, self.chance, self.compare = pair, chance, compare
        self.differences = 0

    def both(self, move, *values):
        """One value for both games, or one for each."""
        for host, value in zip(self.pair, values * (2 // len(values)), strict=True):
            host.do(getattr(host.moves, move), *value)
        self.compare(*self.pair)
        for host in self.pair:
            host.copy_all()
        self.compare(*self.pair)

    def choose(self, ones, others):
        self.differences += sum(ones[seat] != others[seat] for seat in ones)
        for seat in ones:
            self.both("choose", ({seat: ones[seat]},), ({seat: others[seat]},))
        self.both("close", ())

    def play_hiding(self, theme):
        """Those whom the rules never place, the unfound hiders, hide somewhere else in the twin."""
        while (game := self.pair[0].game).places is None:
            request, chance = game.request, self.chance
            if isinstance(request, Choices):
                ones = {seat: simulated.choose(request, seat, chance) for seat in request.choosers}
                key = game.rules.hider if theme == SARDINES else game.rules.seeker
                elsewhere = [spot for spot in request.options if spot != ones[key]]
                # In Sardines the searchers' spots are told, unless nobody finds the hider.
                free = theme != SARDINES or list(ones.values()).count(ones[key]) == 1
                self.choose(
                    ones,
                    {
                        s: chance.choice(elsewhere) if free and it != ones[key] else it
                        for s, it in ones.items()
                    },
                )
            else:
                self.settle(request)

    def settle(self, request):
        chance = self.chance
        if isinstance(request, Dice):
            self.both("roll", (simulated.roll(request, 0, chance),))
        elif isinstance(request, Pick):
            self.both("pick", (chance.choice(request.options),))
        elif isinstance(request, Decision):
            self.both("decide", (chance.choice(request.options), next(iter(request.actors), None)))

    def play_killer_to_the_end(self):
        """The roles are the same, so they can be revealed. Two Citizens whom no rule names swap attacks."""
        chance, game = self.chance, self.pair[0].game
        roles = chance.sample(game.table.living, 2)
        self.both("deal", (roles,))
        while game.places is None:
            if not isinstance(request := game.request, Choices):
                self.settle(request)
                continue
            ones = {seat: simulated.choose(request, seat, chance) for seat in request.choosers}
            order = [seat for seat in ones if seat not in roles]
            unnamed = [
                seat for seat in order if seat not in ones.values() and ones[seat] not in (*roles, PASS)
            ]
            swap = dict(zip(unnamed[:2], unnamed[1::-1], strict=True))
            self.pair[0].console.chance.order = order
            self.pair[1].console.chance.order = [swap.get(seat, seat) for seat in order]
            self.choose(ones, {seat: ones[swap.get(seat, seat)] for seat in ones})

    def play_killer(self):
        """The roles, who attacks whom and the Cop's target all differ. The victims have no role in either."""
        chance, seats = self.chance, list(self.pair[0].game.table.living)
        chance.shuffle(seats)
        holders, bystanders = seats[:4], seats[4:]
        roles = chance.sample(list(permutations(holders, 2)), 2)
        self.both("deal", *[(list(each),) for each in roles])
        self.differences += 1
        for _ in range(3):
            living = list(self.pair[0].game.table.living)
            if not (victims := [seat for seat in bystanders if seat in living]):
                break
            victim = chance.choice(victims)
            # The same targets in the same order, by different attackers. One of the victim's own is skipped.
            while None in (plans := self.plan(living, roles, victim)):
                pass
            self.choose(*plans)
            kills = chance.random() < 0.6
            for dice in [(90, 10) if kills else (10, 90)] + [(20, 80)] * 20:
                if isinstance(self.pair[0].game.request, Dice):
                    self.both("roll", (dice,))
            if chance.random() < 0.4 and len(victims) > 2:
                self.both("remove", (next(seat for seat in victims if seat != victim),))

    def plan(self, living, roles, victim):
        chance, spared = self.chance, [seat for seat in living if seat != victim]
        targets = [chance.choice(spared) for _ in range(len(living) - 3)]
        plans = []
        for host, (killer, cop) in zip(self.pair, roles, strict=True):
            order = [seat for seat in spared if seat not in (killer, cop)]
            chance.shuffle(order)
            plan = dict(zip(order, targets, strict=True))
            plan |= {
                killer: victim,
                cop: chance.choice(spared),
                victim: roles[0][0] if host.game.rules.passed else PASS,
            }
            host.console.chance.order = [*order, victim]
            legal = all(host.game.request.objection(*choice) is None for choice in plan.items())
            plans.append(dict(sorted(plan.items())) if legal else None)
        return plans
