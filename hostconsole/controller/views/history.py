"""What the History and Export dialogs show, and what they ask for."""

from typing import NamedTuple


class GameRow(NamedTuple):
    id: str
    date: str
    title: str
    result: str
    players: str


class TallyRow(NamedTuple):
    name: str
    played: int
    wins: int
    seconds: int
    """Second places."""


class ExportFormat(NamedTuple):
    name: str
    suffix: str


FORMATS = CHAT_LINES, MARKDOWN, HTML = (
    ExportFormat("Chat lines", "txt"),
    ExportFormat("Markdown", "md"),
    ExportFormat("HTML", "html"),
)


class ExportFacts(NamedTuple):
    """Of a game as the room knows it."""

    rounds: int
    is_over: bool
    stem: str
    """For the file's name."""


class ExportChoice(NamedTuple):
    game: str
    format: ExportFormat = CHAT_LINES
    first: int = 1
    last: int | None = None
    full: bool = False
    """Adds the roles, the choices and who attacked whom."""

    def covers(self, round_number: int) -> bool:
        return self.first <= round_number <= (self.last or round_number)
