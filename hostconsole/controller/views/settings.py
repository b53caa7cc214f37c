"""What the dialogs show of the host's settings."""

from msgspec import Struct


class Switch(Struct, frozen=True):
    key: str
    title: str
    is_on: bool


class PreferencesView(Struct, frozen=True):
    host: str
    roller: str
    timer_seconds: int
    switches: tuple[Switch, ...]
    folder: str


class WordingRow(Struct, frozen=True):
    key: str
    group: str
    title: str
    fields: tuple[str, ...]
    default: str
    in_use: str


class ItemSet(Struct, frozen=True):
    name: str
    items: tuple[str, ...]
    is_own: bool


class LinkSettings(Struct, frozen=True):
    host: str
    room: str
    bot: str
    server: str
    login: str
    confirm_choices: bool
