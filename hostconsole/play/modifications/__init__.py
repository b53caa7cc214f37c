"""The room's general modifications, a file for each kind."""

from typing import Any

from hostconsole.play.modification import Modification
from hostconsole.play.modifications.choosing import Anonymous, Spotlight
from hostconsole.play.modifications.costs import AttackersImmunity, Bomb, HitPoints, SecondWind, Sturdy
from hostconsole.play.modifications.dice import Advantage, Berserk, Disadvantage, Dissolve
from hostconsole.play.modifications.extra_attacks import CounterAttack, Overkill
from hostconsole.play.modifications.winning import Golf, Minefield, RollSwitch

# Hooks run in this order: immunity comes before any cost, Sturdy before HP, and a bomb before the dice.
GENERAL: tuple[type[Modification[Any]], ...] = (
    *(Spotlight, Anonymous),
    *(AttackersImmunity, SecondWind, Sturdy, HitPoints, Bomb),
    *(Advantage, Disadvantage, Dissolve, Berserk),
    *(Golf, RollSwitch, Minefield),
    *(CounterAttack, Overkill),
)
