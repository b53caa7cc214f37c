"""What the window shows. With secrets hidden, nothing in a view depends on one."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from msgspec import Struct

Command = Callable[[], object]
"""To be given to `Console.run`."""


class Action(Struct, frozen=True):
    label: str
    command: Command


Menu = Sequence[Sequence[Action]]
"""Groups of actions, with a rule between them."""


class Completion(NamedTuple):
    """A way to go on with what has been typed."""

    text: str
    """The whole of the field, once it is taken."""
    label: str
    about: str = ""


class Tone(Enum):
    PLAIN = auto()
    GOOD = auto()
    PROBLEM = auto()


class Note(Struct, frozen=True, eq=False):
    text: str
    tone: Tone = Tone.PLAIN
    actions: tuple[Action, ...] = ()
    veiled: "Note | None" = None
    """What stands in for it while secrets are hidden."""
    seat: int | None = None
    """If it is about a player's choice, it stays for as long as that choice is missing."""


class Reading(Struct, frozen=True):
    """How the entry field's text is understood, and what Enter would do with it."""

    notes: tuple[Note, ...] = ()
    commit: Command | None = None
    afterwards: tuple[Note, ...] = ()
    """Shown once it is done."""
    completions: tuple[Completion, ...] = ()
    faces: tuple[int, ...] = ()
    """The dice that Enter would take."""


class Stage(Enum):
    SETUP = auto()
    PLAYING = auto()
    OVER = auto()


class StepView(Struct, frozen=True):
    title: str
    hint: str
    placeholder: str
    """Empty if the step takes no text."""
    takes_secrets: bool
    has_timer: bool
    notes: tuple[Note, ...]
    options: tuple[Action, ...]
    actions: tuple[Action, ...]
    primary: Action | None
    """What Enter does in an empty field."""


class PlayerRow(NamedTuple):
    mark: str
    name: str
    note: str
    is_out: bool


class SpotRow(NamedTuple):
    name: str
    note: str
    is_closed: bool


class SpotsView(Struct, frozen=True):
    rows: tuple[SpotRow, ...]
    summary: str
    can_add: bool


class Offer(NamedTuple):
    """A theme, a modification or a house rule's value."""

    key: str
    title: str
    about: str = ""
    chosen: bool = False
    is_variant: bool = False


class HouseRuleView(NamedTuple):
    key: str
    title: str
    values: tuple[Offer, ...]


class SetupView(Struct, frozen=True):
    themes: tuple[Offer, ...]
    mods: tuple[Offer, ...]
    house_rules: tuple[HouseRuleView, ...]


class SecretRow(NamedTuple):
    seat: int
    name: str
    role: str
    choice: str
    is_out: bool


class DealView(NamedTuple):
    roles: tuple[str, ...]
    players: tuple[tuple[int, str], ...]


class SecretsView(Struct, frozen=True):
    rows: tuple[SecretRow, ...] = ()
    deal: DealView | None = None


class WaitingRow(NamedTuple):
    tag: str
    text: str
    is_next: bool
    is_copied: bool = False
    line: int | None = None
    """The handle by which it is edited, if it can be."""


class OutboxView(Struct, frozen=True):
    rows: tuple[WaitingRow, ...]
    verb: str
    can_deliver: bool
    can_repeat: bool


class LogStyle(Enum):
    HEADING = auto()
    TOLD = auto()
    WAITING = auto()
    STRUCK = auto()


class LogRow(NamedTuple):
    style: LogStyle
    text: str
    """As it is copied, with the chat's marks."""


class Bar(NamedTuple):
    label: str
    share: float | None
    """None until a game has been simulated."""
    is_current: bool


class OddsView(Struct, frozen=True):
    headline: str
    length: str = ""
    chart_title: str = ""
    bars: tuple[Bar, ...] = ()
    footnote: str = ""


class View(Struct, frozen=True):
    stage: Stage
    headline: str
    banners: tuple[Note, ...]
    players: tuple[PlayerRow, ...]
    head_count: str
    spots: SpotsView | None
    setup: SetupView | None
    step: StepView
    outbox: OutboxView
    secrets: SecretsView | None
    """None while they are hidden."""
    log: tuple[LogRow, ...]
    log_round: int | None
    rounds: int
    undo: str
    redo: str
    link: str
    game: str
    """Differs between any two games."""
