"""What the window shows. With secrets hidden, nothing in a view depends on one."""

from collections.abc import Callable, Sequence
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from msgspec import Struct

from hostconsole.controller.views.board import Moment, PlayerRow, ResultRow, SecretsView, StatColumn
from hostconsole.controller.views.setup import ListView, PracticeView, SetupView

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
    LIVE = auto()
    """The console is doing something by itself."""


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
    is_secret: bool = False
    """The text must be masked while secrets are hidden."""
    from_chat: bool = False
    """The text is real chat, and bears on what the game is waiting for."""
    sure: bool = False
    """It is from chat and leaves no doubt, so it may be taken unasked."""
    confirm: Command | None = None
    """Tells the players, by PM, what has been recorded."""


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
    notes: tuple[Note, ...]
    options: tuple[Action, ...]
    actions: tuple[Action, ...]
    primary: Action | None
    """What Enter does in an empty field."""
    completions: tuple[Completion, ...]
    """For the empty field."""
    draft: str
    is_aside: bool
    """It is the host's own question, and not the game's."""
    key: tuple[str, int]
    """The same for as long as the same thing is asked."""


class TimerView(NamedTuple):
    seconds: int
    question: str
    """Differs between any two questions of a game."""


class Tag(StrEnum):
    """What kind of line a row of To send is."""

    NONE = ""
    ROOM = "ROOM"
    PM = "PM"
    REVEAL = "REVEAL"
    RANK = "RANK"
    END = "END"
    FILE = "FILE"


class WaitingRow(NamedTuple):
    tag: Tag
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


class LogRow(Struct, frozen=True, gc=False):
    style: LogStyle
    text: str
    """As it is copied, with the chat's marks."""


class View(Struct, frozen=True):
    stage: Stage
    title: str
    status: str
    """Where the game stands."""
    banners: tuple[Note, ...]
    players: tuple[PlayerRow, ...]
    columns: tuple[StatColumn, ...]
    head_count: str
    items: ListView | None
    practice: PracticeView | None
    setup: SetupView | None
    step: StepView
    moment: Moment
    timer: TimerView | None
    results: tuple[ResultRow, ...]
    outbox: OutboxView
    secrets: SecretsView | None
    """None while they are hidden."""
    log: tuple[LogRow, ...]
    log_round: int | None
    rounds: int
    undo: str
    redo: str
    link: str
    playing_round: bool
    can_play_round: bool
    following: bool
    alerts: int
    """It goes up whenever the window should call for attention."""
    bot_commands: tuple[Action, ...]
    game: str
    """Differs between any two games."""
