"""Changes to the set-up before the start. Each is a step that can be undone."""

import tomllib
from collections.abc import Callable, Sequence
from functools import cache

from msgspec.structs import replace

from hostconsole.bundled import read_resource
from hostconsole.chat.narrator import Narrator
from hostconsole.chat.wording import word
from hostconsole.controller.sitting import Sitting
from hostconsole.engine.journal import Setup
from hostconsole.engine.names import check_player, check_spot, spot_id, user_id
from hostconsole.themes import FEWEST_SPOTS, THEMES, check_setup


@cache
def built_in_spot_sets() -> dict[str, tuple[str, ...]]:
    return {name: tuple(spots) for name, spots in tomllib.loads(read_resource("spot-sets.toml")).items()}


def default_setup(players: Sequence[str] = (), theme: str = next(iter(THEMES))) -> Setup:
    return Setup(theme, tuple(players), next(iter(built_in_spot_sets().values())), house=_usual_house(theme))


def _usual_house(theme: str) -> dict[str, str]:
    """Spelt out, so that a stored game does not depend on a later release's defaults."""
    return {rule.key: rule.values[0] for rule in THEMES[theme].house_rules}


def advice_on(setup: Setup) -> list[str]:
    """First what the spots give, then any warnings."""
    theme = THEMES[setup.theme]
    if theme.uses_spots and len(setup.spots) < FEWEST_SPOTS:
        return [f"A game needs at least {FEWEST_SPOTS} spots."]
    narrator = Narrator(setup.players, setup.spots, {})
    return [narrator.caption(caption) for caption in theme(setup).advice()]


class Arranging:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting, self._setup = sitting, sitting.setup

    def sign_up(self, names: Sequence[str], withdrawn: Sequence[str] = ()) -> None:
        gone = set(map(user_id, withdrawn))
        staying = tuple(name for name in self._setup.players if user_id(name) not in gone)
        label = f"adding {names[0]}" if len(names) == 1 and not withdrawn else "the sign-ups"
        self._change(label, players=_extended(staying, names, check_player))

    def remove_player(self, place: int) -> None:
        players = self._setup.players
        self._change(f"removing {players[place]}", players=_without(players, place))

    def rename_player(self, place: int, name: str) -> None:
        players = self._setup.players
        check_player(name, _without(players, place))
        self._change(f"renaming {players[place]}", players=(*players[:place], name, *players[place + 1 :]))

    def add_spots(self, names: Sequence[str]) -> None:
        self._change("adding spots", spots=_extended(self._setup.spots, names, check_spot))

    def replace_spots(self, names: Sequence[str]) -> None:
        self._change("changing the spots", spots=_extended((), names, check_spot))

    def remove_spot(self, place: int) -> None:
        self._change("removing a spot", spots=_without(self._setup.spots, place))

    def rename_spot(self, place: int, name: str) -> None:
        spots = self._setup.spots
        check_spot(name, _without(spots, place))
        self._change("renaming a spot", spots=(*spots[:place], name, *spots[place + 1 :]))

    def move_spot(self, place: int, to: int) -> None:
        others = _without(self._setup.spots, place)
        to = max(0, to)
        self._change("moving a spot", spots=(*others[:to], self._setup.spots[place], *others[to:]))

    def choose_theme(self, key: str) -> None:
        if key != self._setup.theme:
            spots = self._without_spots_of(self._setup.mods)
            self._change(f"choosing {word(key)}", theme=key, spots=spots, mods=(), house=_usual_house(key))

    def switch_mod(self, key: str, on: bool) -> None:
        """A modification's own spots come and go with it."""
        setup, theme = self._setup, THEMES[self._setup.theme]
        mods = tuple(mod for mod in theme.mods if (on if mod == key else mod in setup.mods))
        present = set(map(spot_id, setup.spots))
        extra = [spot for spot in theme.mods[key] if spot_id(spot) not in present]
        spots = _extended(setup.spots, extra, check_spot) if on else self._without_spots_of([key])
        self._change(f"changing {word(key)}", mods=mods, spots=spots)

    def set_house_rule(self, key: str, value: str) -> None:
        self._change("changing a house rule", house={**self._setup.house, key: value})

    def _without_spots_of(self, mods: Sequence[str]) -> tuple[str, ...]:
        """Those that the host had before ticking a modification stay."""
        setups = [self._sitting.record.setup, *(step.setup for step in self._sitting.steps if step.setup)]
        added: set[str] = set()
        for mod in mods:
            own = next((setup.spots for setup in reversed(setups) if mod not in setup.mods), ())
            added |= set(THEMES[self._setup.theme].mods[mod]) - set(own)
        return tuple(spot for spot in self._setup.spots if spot not in added)

    def _change(self, label: str, **changes: object) -> None:
        setup = replace(self._setup, **changes)
        check_setup(setup)
        self._sitting.arrange(label, setup)


def _extended(
    names: tuple[str, ...], more: Sequence[str], check: Callable[[str, tuple[str, ...]], None]
) -> tuple[str, ...]:
    for name in more:
        check(name, names)
        names += (name,)
    return names


def _without(names: tuple[str, ...], place: int) -> tuple[str, ...]:
    return names[:place] + names[place + 1 :]
