"""Each game's rules and events, and nothing else."""

from collections.abc import Callable

from hostconsole.engine.journal import Setup
from hostconsole.engine.names import check_player, check_spot, quote
from hostconsole.engine.refusal import Refusal
from hostconsole.engine.rules import Rules
from hostconsole.themes.hide_and_seek.rules import HideAndSeek
from hostconsole.themes.killer_in_the_dark.rules import KillerInTheDark
from hostconsole.themes.sardines.rules import Sardines

THEMES: dict[str, type[Rules]] = {theme.key: theme for theme in (HideAndSeek, Sardines, KillerInTheDark)}

FEWEST_SPOTS = 2


def check_setup(setup: Setup) -> None:
    """Refuses a set-up that no editing could have led to."""
    if (theme := THEMES.get(setup.theme)) is None:
        raise Refusal(f"There is no theme called {quote(setup.theme)}.")
    _check_each(setup.players, check_player)
    _check_each(setup.spots, check_spot)
    for mod in setup.mods:
        if mod not in theme.mods:
            raise Refusal(f"This theme has no modification called {quote(mod)}.")
    allowed = {rule.key: rule.values for rule in theme.house_rules}
    for key, value in setup.house.items():
        if value not in allowed.get(key, ()):
            raise Refusal(f"This theme has no house rule {quote(f'{key} = {value}')}.")


def rules_for(setup: Setup) -> Rules:
    """Refuses a set-up that is too small to play."""
    theme = THEMES[setup.theme]
    if len(setup.players) < theme.fewest_players:
        raise Refusal(
            f"This game needs at least {theme.fewest_players} players, and it has {len(setup.players)}."
        )
    if theme.uses_spots and len(setup.spots) < FEWEST_SPOTS:
        raise Refusal(f"This game needs at least {FEWEST_SPOTS} spots, and it has {len(setup.spots)}.")
    return theme(setup)


def _check_each(names: tuple[str, ...], check: Callable[[str, tuple[str, ...]], None]) -> None:
    for count, name in enumerate(names):
        check(name, names[:count])
