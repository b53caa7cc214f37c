"""Rock, Paper, Scissors, by TheRealSaltyChips."""

from hostconsole.engine.forms import Parts
from hostconsole.engine.identity import Score, Seat, Word
from hostconsole.engine.rules import Script
from hostconsole.play.asking import one_of
from hostconsole.play.battle import Battle
from hostconsole.play.theme import Theme

BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}
WEAPON = one_of("weapon", *BEATS)


class RockPaperScissors(Theme):
    """Attacks come with a weapon. The better one has the bigger die, and cannot be put out."""

    def prepare(self) -> None:
        self.weapons: dict[Seat, Word] = {}

    def round(self) -> Script[None]:
        answers = yield from self.ask(
            "weapon_and_target", lambda: Parts((WEAPON, self.player())), round=self.table.round
        )
        self.weapons = {seat: weapon for seat, (weapon, _) in answers.items()}
        yield from self.play_attacks({seat: target for seat, (_, target) in answers.items()})

    def can_fight(self, attacker: Seat, target: Seat) -> bool:
        return super().can_fight(attacker, target) and target in self.weapons

    def fight(self, attacker: Seat, target: Seat) -> Script[None]:
        self.call(
            attacker, target, "armed_attack", weapon=self.weapons[attacker], against=self.weapons[target]
        )
        if self.weapons[attacker] == self.weapons[target]:
            self.say("same_weapon")
        else:
            yield from self.attack(
                attacker, target, (125, 100) if self._beats(attacker, target) else (100, 125)
            )

    def pay(self, battle: Battle) -> None:
        if self._beats(battle.winner, battle.loser):
            super().pay(battle)
        else:
            self.say("saved_by_weapon", player=battle.loser)

    def final(self) -> Script[None]:
        self.say("final", players=tuple(self.living))
        while True:
            self.weapons = yield from self.ask("final_weapons", WEAPON, with_pl=False)
            self.say("weapons_shown", rolls=tuple(Score(*chosen) for chosen in self.weapons.items()))
            if len(set(self.weapons.values())) > 1:
                break
            self.say("weapons_tied")
        one, other = self.weapons
        winner, loser = (one, other) if self._beats(one, other) else (other, one)
        self.say("weapon_wins", weapon=self.weapons[winner])
        self.eliminate(loser, by=winner)

    def _beats(self, seat: Seat, other: Seat) -> bool:
        return BEATS[self.weapons[seat]] == self.weapons[other]
