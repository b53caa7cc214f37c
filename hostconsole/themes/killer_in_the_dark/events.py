from hostconsole.engine.events import Caption, HostEvent, PlayerEvent, RoomEvent
from hostconsole.engine.identity import Pair, Seat


class KillerOpens(RoomEvent, frozen=True):
    pass


class RolesDealt(RoomEvent, frozen=True):
    pass


class RolesDealtAgain(RoomEvent, frozen=True):
    pass


class NightFalls(RoomEvent, frozen=True):
    round: int


class KillerPl(RoomEvent, frozen=True):
    count: int
    players: tuple[Seat, ...]


class ChooseAgain(RoomEvent, frozen=True):
    joins = True


class KillerAttacks(RoomEvent, frozen=True):
    target: Seat


class CitizenAttacks(RoomEvent, frozen=True):
    target: Seat


class CopAttacks(RoomEvent, frozen=True):
    pass


class ExposedKillerAttacked(RoomEvent, frozen=True):
    attacker: Seat


class AttackWon(RoomEvent, frozen=True):
    attack: int
    defence: int


class AttackLost(RoomEvent, frozen=True):
    attack: int
    defence: int


class TieRolledAgain(RoomEvent, frozen=True):
    roll: int


class TieDefended(RoomEvent, frozen=True):
    roll: int


class HitOrMiss(RoomEvent, frozen=True):
    joins = True


class AttackHits(RoomEvent, frozen=True):
    pass


class AttackMisses(RoomEvent, frozen=True):
    pass


class VictimDies(RoomEvent, frozen=True):
    joins = True
    victim: Seat


class CopKills(RoomEvent, frozen=True):
    joins = reveals = True
    victim: Seat


class CopKilled(RoomEvent, frozen=True):
    joins = reveals = True
    cop: Seat
    attacker: Seat


class KillerExposed(RoomEvent, frozen=True):
    joins = reveals = True
    killer: Seat


class KillerKilled(RoomEvent, frozen=True):
    joins = reveals = True
    killer: Seat
    attacker: Seat


class KillerLeft(RoomEvent, frozen=True):
    reveals = True
    killer: Seat


class RolesRevealed(RoomEvent, frozen=True):
    joins = reveals = True
    killer: Seat
    cop: Seat


class AttacksRevealed(RoomEvent, frozen=True):
    round: int
    attacks: tuple[Pair, ...]


class YouAreTheKiller(PlayerEvent, frozen=True):
    @property
    def topic(self) -> str:
        return "killer"


class YouAreTheCop(PlayerEvent, frozen=True):
    @property
    def topic(self) -> str:
        return "cop"


class YouAreACitizen(PlayerEvent, frozen=True):
    pass


class RolesDrawn(HostEvent, frozen=True):
    killer: Seat
    cop: Seat


class AttackMade(HostEvent, frozen=True):
    round: int
    attacker: Seat
    target: Seat


class AttackPrompt(Caption, frozen=True):
    pass


class HitPrompt(Caption, frozen=True):
    pass


class KillerStatus(Caption, frozen=True):
    alive: int


class ExposedBadge(Caption, frozen=True):
    pass
