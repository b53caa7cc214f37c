"""The round log: what the room has been told, and what it is about to be."""

from collections.abc import Iterable, Iterator

from hostconsole.chat.plain import spans
from hostconsole.chat.transcript import STORY_KINDS, Kind, Line, State, Transcript, without_untold_secrets
from hostconsole.controller.view import LogRow, LogStyle
from hostconsole.storage.record import Record

__all__ = ["log_rows", "spans", "whole_log"]

# The latest lines are shown from a start that moves on in strides, so that most steps only append.
_STRIDE = 200


def log_rows(transcript: Transcript, only_round: int | None = None) -> tuple[LogRow, ...]:
    """One round, or the latest lines."""
    lines = transcript.lines
    if only_round:
        return _rows(transcript, _told(transcript, [line for line in lines if line.round == only_round]))
    return _rows(transcript, _told(transcript, lines[max(0, len(lines) // _STRIDE - 1) * _STRIDE :]))


def whole_log(record: Record) -> tuple[LogRow, ...]:
    transcript = record.transcript
    return _rows(transcript, (_listed if record.summary.is_over else _told)(transcript, record.lines))


def _listed(transcript: Transcript, lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        is_logged = line.kind in STORY_KINDS or (line.kind is Kind.ASIDE and line.state is State.SENT)
        if is_logged and (transcript.stands(line) or transcript.is_struck(line)):
            yield line


def _told(transcript: Transcript, lines: Iterable[Line]) -> Iterator[Line]:
    return without_untold_secrets(_listed(transcript, lines))


def _rows(transcript: Transcript, lines: Iterable[Line]) -> tuple[LogRow, ...]:
    rows: list[LogRow] = []
    heading = None
    for line in lines:
        if transcript.is_struck(line):
            style = LogStyle.STRUCK
        else:
            style = LogStyle.WAITING if line.state is State.WAITING else LogStyle.TOLD
        if line.round != heading:
            heading = line.round
            rows.append(LogRow(LogStyle.HEADING, f"Round {heading}"))
        rows.append(LogRow(style, line.text))
    return tuple(rows)
