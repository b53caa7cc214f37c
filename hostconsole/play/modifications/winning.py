"""Modifications of who wins a battle."""

from hostconsole.engine.events import phrase
from hostconsole.engine.identity import Score, Word
from hostconsole.engine.requests import Pick
from hostconsole.engine.rules import Script
from hostconsole.play.battle import Battle
from hostconsole.play.modification import Modification, Trait
from hostconsole.play.theme import Theme

GOLF, REGULAR = Word("golf"), Word("reg")
BEGINNING, END = Word("beginning"), Word("end")


class Golf(Modification[Theme]):
    key, kind, fits = "golf", "winning", Trait.EVEN_BATTLES

    def before_battle(self, battle: Battle) -> Script[None]:
        battle.lower_wins = True
        yield from ()


class RollSwitch(Modification[Theme]):
    key, kind, fits = "roll-switch", "winning", Trait.EVEN_BATTLES

    def before_battle(self, battle: Battle) -> Script[None]:
        picked = yield Pick(phrase("golf_or_reg"), (GOLF, REGULAR), battle.attacker.seat)
        battle.lower_wins = picked == GOLF
        self.game.say("lower_wins" if battle.lower_wins else "higher_wins")


class Minefield(Modification[Theme]):
    key, kind = "minefield", "winning"

    def before_round(self) -> Script[None]:
        (face,) = yield from self.game.roll("mine_digit", None, 10)
        digit = face % 10
        end = yield from self.game.pick("mine_end", (BEGINNING, END), digit=digit)
        self.mines = [10 * digit + other if end == BEGINNING else 10 * other + digit for other in range(10)]
        self.game.say("mines_laid", mines=tuple(sorted(mine or 100 for mine in self.mines)))

    def after_roll(self, battle: Battle) -> None:
        for side in battle.sides:
            if side.face % 100 in self.mines:
                battle.is_void = True
                self.game.say("mine_hit", player=Score(self.game.face(side.player), side.face))
                self.game.eliminate(side.player)
                return
