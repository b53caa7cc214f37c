"""Games generated from a seed, with leavers, renames, substitutes and undo thrown in."""

from random import Random

from hostconsole.engine.requests import Deal
from hostconsole.themes import THEMES
from tests.support.hosting import KILLER, NAMES


def start_generated(host, theme, mods, chance):
    house = {rule.key: chance.choice(rule.values) for rule in THEMES[theme].house_rules}
    players = NAMES[: chance.randint(5 if theme == KILLER else 2, 9)]
    spots = None if mods else [f"Spot {number}" for number in range(chance.randint(2, 7))]
    return host.start(theme, players, mods=mods, house=house, spots=spots)


def play_generated(host, theme, mods, seed, after_step=lambda: None):
    chance = Random(seed)
    start_generated(host, theme, mods, chance)
    for number in range(5000):
        if host.game is None:
            host.do(host.console.redo)
        if host.game.places is not None:
            host.copy_all()
            return host
        disturb(host, chance, f"Guest {number}")
        after_step()
    raise AssertionError("The game does not end")


def disturb(host, chance, new_name):
    """Mostly the next step. A disturbance may be refused, as a host's might."""
    table, moves, run = host.game.table, host.moves, host.console.run
    anyone = table.seat(chance.randrange(len(table.names)))
    luck = chance.random()
    if isinstance(host.game.request, Deal) and len(table.living) < 5:
        host.do(moves.add_player, new_name)
    elif luck < 0.04:
        run(lambda: moves.remove(anyone))
    elif luck < 0.05:
        run(lambda: moves.rename(anyone, new_name))
    elif luck < 0.06:
        run(lambda: moves.substitute(anyone, new_name))
    elif luck < 0.07:
        run(lambda: moves.add_player(new_name))
    elif luck < 0.08:
        run(chance.choice([moves.deal_again, moves.reopen, moves.remind]))
    elif luck < 0.13:
        host.do(host.console.undo)
    elif luck < 0.35:
        host.copy_all()
    else:
        host.step(chance)
