"""The templates and terms in `resources/wording`, with the host's own changes on top."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from hostconsole.bundled import read_resource
from hostconsole.engine.events import Event
from hostconsole.themes import THEMES


class Announcement(NamedTuple):
    """A template that the host may reword."""

    key: str
    group: str
    default: str
    event: type[Event]


@cache
def _files() -> list[dict[str, Any]]:
    return [tomllib.loads(read_resource(f"wording/{name}.toml")) for name in ("common", *THEMES)]


@cache
def _merged(*tables: str) -> dict[str, str]:
    return {key: text for file in _files() for table in tables for key, text in file.get(table, {}).items()}


@cache
def key_of(event: type[Event]) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", event.__name__).lower()


def word(key: str) -> str:
    return _merged("words")[key]


def template_for(event: Event, own: Mapping[str, str]) -> str:
    key = key_of(type(event))
    return own.get(key) or _merged("says", "record", "captions")[key]


def event_types(base: type[Event] = Event) -> Iterator[type[Event]]:
    for subclass in base.__subclasses__():
        yield subclass
        yield from event_types(subclass)


@cache
def announcements() -> dict[str, Announcement]:
    types = {key_of(event): event for event in event_types()}
    return {
        key: Announcement(key, file["title"], default, types[key])
        for file in _files()
        for key, default in file["says"].items()
        if key not in file.get("fixed", ())
    }


def game_title(theme: str, mods: Sequence[str] = ()) -> str:
    """A stored game may name a theme or a modification that this release does not have."""
    title, *extras = (_merged("words").get(key, key) for key in (theme, *mods))
    return f"{title} ({', '.join(extras)})" if extras else title
