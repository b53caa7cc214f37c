"""Takes in a game file from somebody else. Nothing in it counts that a replay does not bear out."""

from collections.abc import Iterator

from msgspec.structs import replace

from hostconsole.chat.transcript import Author, Kind, Line, LineState, Transcript
from hostconsole.engine.names import visible
from hostconsole.engine.refusal import Refusal
from hostconsole.hosting.hosted_game import new_id
from hostconsole.hosting.line_writer import LineWriter
from hostconsole.hosting.replay import replay, replay_steps, setup_after, summarize
from hostconsole.storage.record import Record
from hostconsole.storage.settings import Settings

_COMMAND_KINDS = (Kind.COMMAND, Kind.POINTS, Kind.CLOSING)
_COMMAND_MARKS = ("/", "!", ".", ">")

_Written = tuple[int, Kind, int | None, str]


def adopt(record: Record, settings: Settings) -> Record:
    """With an id of its own, so that it can never overwrite a game that is stored here."""
    try:
        # The steps that can be redone are part of the file too.
        replay(record, len(record.steps))
        game = replay(record, record.cursor)
    except Refusal as refusal:
        raise Refusal(f"That game breaks the rules. {refusal}") from None
    setup, written = setup_after(record, record.cursor), set(_lines_written(record, settings))
    checked = Transcript((_checked(line, written) for line in record.lines), record.cursor)
    if len(checked.waiting) < len(record.transcript.waiting):
        # A command was withdrawn, so the one that the game needs is written here.
        sent = {(line.step, line.kind) for line in record.lines if line.state is LineState.SENT}
        needed = LineWriter(setup, game, settings).commands()
        checked = checked.add([line for line in needed if (record.cursor, line.kind) not in sent])
    return replace(record, id=new_id(), summary=summarize(setup, game), lines=checked.lines)


def _lines_written(record: Record, settings: Settings) -> Iterator[_Written]:
    """In this console's words or the usual ones, for either roller, and with points for the first host."""
    points = [line.text.split(", ") for line in record.lines if line.kind is Kind.POINTS]
    host = next((parts[1] for parts in reversed(points) if parts[1:]), "")
    ways = (settings, Settings(host=host, roller="server" if settings.roller == "bot" else "bot"))
    setup = setup_after(record, len(record.steps))
    for number, game, events in replay_steps(record, len(record.steps)):
        for way in ways:
            writer = LineWriter(setup, game, way)
            for line in writer.story(events) + writer.commands():
                yield number, line.kind, line.seat, line.text


def _checked(line: Line, written: set[_Written]) -> Line:
    """A line that the replay did not write is marked. If it could act as a command, it is never offered."""
    if (line.step, line.kind, line.seat, line.text) in written and not line.recipient:
        return replace(line, author=Author.CONSOLE)
    acts = line.kind in _COMMAND_KINDS or visible(line.text).lstrip().startswith(_COMMAND_MARKS)
    return replace(line, author=Author.FILE, outdated_at=0 if acts else line.outdated_at)
