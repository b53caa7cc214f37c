"""A game's record as chat lines, Markdown or a self-contained HTML page."""

import re
from collections.abc import Callable, Iterator
from html import escape
from itertools import groupby
from string import Template
from typing import NamedTuple

from hostconsole.bundled import read_resource
from hostconsole.chat.plain import spans
from hostconsole.chat.transcript import STORY_KINDS, Kind, Line, without_untold_secrets
from hostconsole.chat.wording import game_title, word
from hostconsole.storage.record import Record
from hostconsole.themes import THEMES

_SECRET = "Secret:"


class Scope(NamedTuple):
    first: int = 1
    last: int | None = None
    full: bool = False
    """Adds the roles, the choices and who attacked whom."""


class Format(NamedTuple):
    name: str
    suffix: str
    write: Callable[[Record, Scope], str]


def file_stem(record: Record) -> str:
    """Holds nothing that a user wrote."""
    return re.sub("[^a-z0-9-]", "", f"{record.summary.theme}-{record.date[:10]}")


def chat_lines(record: Record, scope: Scope) -> str:
    lines = (line for _, lines in _rounds(record, scope) for line in lines)
    return "".join(
        f"{_SECRET} {line.text}\n" if line.kind is Kind.RECORD else f"{line.text}\n" for line in lines
    )


def markdown(record: Record, scope: Scope) -> str:
    summary = record.summary
    parts = [
        f"# {_escape_markdown(game_title(summary.theme, summary.mods))}",
        _escape_markdown(f"{record.date[:10]} · {summary.outcome}"),
        f"Players: {_escape_markdown(', '.join(summary.players))}",
    ]
    for number, lines in _rounds(record, scope):
        parts += [f"## Round {number}", "\n".join(f"- {_markdown_line(line)}" for line in lines)]
    return "\n\n".join(parts) + "\n"


def html(record: Record, scope: Scope) -> str:
    summary = record.summary
    places = (("first", "Winner", summary.first), ("second", "Second", summary.second))
    podium = "".join(
        f'<div class="place {style}"><small>{title}</small><strong>{escape(name)}</strong></div>'
        for style, title, name in places
        if name
    )
    rounds = (
        f"<section><h2>Round {number}</h2>\n{''.join(map(_html_line, lines))}</section>\n"
        for number, lines in _rounds(record, scope)
    )
    return Template(read_resource("recap.html")).substitute(
        title=escape(game_title(summary.theme, summary.mods)),
        date=escape(record.date[:10]),
        size=f"{len(summary.players)} players · {summary.rounds} round{'s' * (summary.rounds != 1)}",
        podium=podium or f'<div class="place"><strong>{summary.outcome}</strong></div>',
        players="".join(f"<li>{escape(name)}</li>" for name in summary.players),
        rounds="".join(rounds),
        credit=f"Theme by {word(f'{summary.theme}.authors')}. " if summary.theme in THEMES else "",
    )


FORMATS = (
    Format("Chat lines", "txt", chat_lines),
    Format("Markdown", "md", markdown),
    Format("HTML", "html", html),
)


def _rounds(record: Record, scope: Scope) -> Iterator[tuple[int, list[Line]]]:
    transcript = record.transcript
    kinds = STORY_KINDS | {Kind.RECORD} if scope.full else STORY_KINDS
    lines: Iterator[Line] = (line for line in record.lines if line.kind in kinds and transcript.stands(line))
    if not (scope.full or record.summary.is_over):
        lines = without_untold_secrets(lines)
    for number, group in groupby(lines, key=lambda line: line.round):
        if scope.first <= number <= (scope.last or number):
            yield number, list(group)


def _escape_markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&|~#$]|:(?=//)|(?<=www)\.", r"\\\g<0>", text)


def _markdown_line(line: Line) -> str:
    pieces = (
        f"**{_escape_markdown(text)}**" if bold else _escape_markdown(text) for text, bold in spans(line.text)
    )
    # A name at the start could otherwise open a list of its own.
    text = re.sub(r"^(\d*)([-+.)=])", r"\1\\\2", "".join(pieces))
    return f"*{_SECRET}* {text}" if line.kind is Kind.RECORD else text


def _html_line(line: Line) -> str:
    text = "".join(f"<b>{escape(text)}</b>" if bold else escape(text) for text, bold in spans(line.text))
    return f'<p class="secret">{_SECRET} {text}</p>\n' if line.kind is Kind.RECORD else f"<p>{text}</p>\n"
