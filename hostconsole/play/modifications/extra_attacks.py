"""Modifications that give extra attacks. None is made once two players are left."""

from hostconsole.engine.identity import Seat
from hostconsole.engine.rules import Script
from hostconsole.play.asking import PASS
from hostconsole.play.battle import Battle
from hostconsole.play.modification import Modification
from hostconsole.play.modifications.costs import CUSHIONS
from hostconsole.play.theme import Theme

OVERKILL_GAP = 50
OVERKILL_DIE = 125


class CounterAttack(Modification[Theme]):
    key, kind, needs = "counter-attack", "extra", CUSHIONS

    def extra_attack(self, battle: Battle) -> Script[None]:
        game = self.game
        attacker, target = battle.defender.player, battle.attacker.player
        yield from game.catch_up()
        if game.can_fight(attacker, target):
            game.call(attacker, target, "counter_attack")
            yield from game.attack(attacker, target)


class Overkill(Modification[Theme]):
    key, kind = "overkill", "extra"

    def extra_attack(self, battle: Battle) -> Script[None]:
        game = self.game
        while not battle.is_void and battle.gap >= OVERKILL_GAP:
            target = yield from self._ask(battle)
            if not isinstance(target, Seat):
                return
            game.call(battle.winner, target, "overkill_attack")
            battle = yield from game.attack(battle.winner, target, (OVERKILL_DIE, 100))

    def _ask(self, battle: Battle) -> Script[object]:
        game = self.game
        target: object = yield from game.turn(
            "overkill_by_pm" if game.table.masked else "overkill",
            battle.winner,
            lambda: game.player(game.others(battle.loser), abstention=PASS),
            gap=battle.gap,
        )
        if target == PASS:
            game.say("overkill_passed", player=game.face(battle.winner))
        return target
