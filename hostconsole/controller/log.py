"""The round log: what the room has been told, and what it is about to be."""

from collections.abc import Iterable

from hostconsole.chat.plain import spans
from hostconsole.chat.transcript import STORY_KINDS, Kind, Line, State, Transcript
from hostconsole.controller.view import LogRow, LogStyle
from hostconsole.storage.record import Record

__all__ = ["log_rows", "spans", "whole_log"]

# The latest lines are shown from a start that moves on in strides, so that most steps only append.
_STRIDE = 200


def log_rows(transcript: Transcript, only_round: int | None = None) -> tuple[LogRow, ...]:
    """One round, or the latest lines."""
    lines = transcript.lines
    if only_round:
        return _rows(transcript, [line for line in lines if line.round == only_round])
    return _rows(transcript, lines[max(0, len(lines) // _STRIDE - 1) * _STRIDE :])


def whole_log(record: Record) -> tuple[LogRow, ...]:
    return _rows(record.transcript, record.lines, with_reveals=record.summary.is_over)


def _rows(transcript: Transcript, lines: Iterable[Line], *, with_reveals: bool = False) -> tuple[LogRow, ...]:
    rows: list[LogRow] = []
    heading = None
    for line in lines:
        if line.kind not in STORY_KINDS and not (line.kind is Kind.ASIDE and line.state is State.SENT):
            continue
        if transcript.is_struck(line):
            style = LogStyle.STRUCK
        elif not transcript.stands(line):
            continue
        elif line.state is not State.WAITING:
            style = LogStyle.TOLD
        elif line.kind is Kind.STORY or with_reveals:
            style = LogStyle.WAITING
        else:
            continue
        if line.round != heading:
            heading = line.round
            rows.append(LogRow(LogStyle.HEADING, f"Round {heading}"))
        rows.append(LogRow(style, line.text))
    return tuple(rows)
