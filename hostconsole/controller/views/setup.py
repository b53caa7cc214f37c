"""What the window shows before a game starts, and of a practice game's chat."""

from msgspec import Struct


class GameOffer(Struct, frozen=True):
    """A row of the picker."""

    key: str
    title: str
    about: str
    fewest: int
    length: str
    """For the players who have signed up. Empty if it is not known."""
    mods: tuple[str, ...] = ()
    """Those that come with the alias that it was found by."""
    is_recent: bool = False
    is_short_of_players: bool = False


class ModOffer(Struct, frozen=True):
    key: str
    title: str
    about: str
    chosen: bool
    why_not: str = ""
    """Empty if it can be ticked."""


class AlternativesView(Struct, frozen=True):
    key: str
    title: str
    values: dict[str, str]
    """Each value's key, and its words."""
    chosen: str


class AmountView(Struct, frozen=True):
    key: str
    title: str
    low: int
    high: int
    chosen: int | None
    """It can be past `high`, when players have left since it was set."""
    may_be_unset: bool
    players: int = 0
    """How many there are, if `high` depends on that."""


Setting = ModOffer | AlternativesView | AmountView


class SetupView(Struct, frozen=True):
    theme: str
    title: str
    about: str
    is_free: bool
    games: tuple[GameOffer, ...]
    settings: tuple[Setting, ...]
    """Each modification followed by its own options, and then the theme's."""
    host: str


class ItemRow(Struct, frozen=True):
    name: str
    note: str = ""
    is_closed: bool = False


class ListView(Struct, frozen=True):
    """The named things that players choose among."""

    title: str
    noun: str
    rows: tuple[ItemRow, ...]
    summary: str
    can_add: bool


class Bar(Struct, frozen=True):
    label: str
    share: float | None
    """None until enough games have been simulated."""
    is_current: bool
    margin: float = 0.0


class OddsView(Struct, frozen=True):
    headline: str
    length: str = ""
    chart_title: str = ""
    bars: tuple[Bar, ...] = ()
    footnote: str = ""


class ChatRow(Struct, frozen=True):
    text: str
    """As it would be copied from the browser."""
    is_new: bool
    """The game is waiting for it."""
    is_private: bool = False


class PracticeView(Struct, frozen=True):
    rows: tuple[ChatRow, ...]
    can_copy: bool


class ColumnRow(Struct, frozen=True):
    name: str
    start: str
    is_text: bool
    secret: bool


class FreeGameView(Struct, frozen=True):
    title: str
    columns: tuple[ColumnRow, ...]
    teams: tuple[str, ...]
    usual_columns: tuple[ColumnRow, ...]
    """Ready-made ones that the game does not have yet, and so for teams."""
    usual_teams: tuple[str, ...]
    presets: tuple[str, ...]
