"""What the host has chosen for every game. Stored, so a field's name and meaning are a file format."""

from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from hostconsole.chat import template
from hostconsole.chat.commands import Roller
from hostconsole.chat.wording import announcements_in
from hostconsole.engine.journal import Setup
from hostconsole.engine.refusal import Refusal
from hostconsole.storage.record import encode
from hostconsole.storage.upgrades import Json, upgrade_settings


class Settings(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    host: str = ""
    roller: Roller = "bot"
    copy_on_enter: bool = True
    secrets_hidden: bool = False
    timer_seconds: Annotated[int, Meta(ge=0, le=86_400)] = 90
    wording: dict[str, str] = {}
    """The host's own templates, by `scope.key`."""
    spot_sets: dict[str, tuple[str, ...]] = {}
    favourite_lines: tuple[str, ...] = ()
    presets: dict[str, Setup] = {}
    """Set-ups for a free game, by name."""
    server: str = "wss://sim3.psim.us/showdown/websocket"
    login: str = "https://play.pokemonshowdown.com/api/login"
    room: str = "survivor"
    bot: str = "Sir Vivor"
    confirm_choices: bool = False
    roll_everything: bool = False
    close_by_itself: bool = False


UNKNOWN = Settings(secrets_hidden=True)
"""In force while the stored ones cannot be read, because showing the secrets cannot be taken back."""


class Read(NamedTuple):
    settings: Settings
    is_whole: bool


def read_settings(data: bytes) -> Read:
    """Damage costs only the settings that it touches, as long as the text is still JSON."""
    text = data.decode(errors="replace")
    try:
        stored = msgspec.json.decode(text, type=Json)
    except (msgspec.DecodeError, RecursionError):
        return Read(UNKNOWN, False)
    is_utf_8 = text.encode() == data
    sound = {name: _sound_part(name, value, is_utf_8) for name, value in stored.items()}
    settings = msgspec.convert({name: value for name, value in sound.items() if value is not None}, Settings)
    if is_utf_8 and sound == stored and None not in sound.values():
        return Read(settings, True)
    return Read(replace(settings, secrets_hidden=True), False)


def upgraded_settings(data: bytes, version: int) -> bytes:
    """Any damage stays in them, for `read_settings` to find."""
    import json  # Unlike msgspec, it carries a bad byte through. It is not needed at an ordinary start.

    try:
        settings = upgrade_settings(json.loads(data.decode(errors="surrogateescape")), version)
        return json.dumps(settings, ensure_ascii=False).encode(errors="surrogateescape")
    except (ValueError, RecursionError):
        return data


def with_changes(stored: Settings, changed: Settings) -> Settings:
    """The stored settings, with whatever the host changed while they were unknown."""
    changes = {}
    for name, value in asdict(changed).items():
        if value != getattr(UNKNOWN, name):
            kept = getattr(stored, name)
            if isinstance(value, tuple):
                value = tuple(dict.fromkeys(kept + value))
            changes[name] = kept | value if isinstance(value, dict) else value
    # Secrets that are hidden stay so until the host shows them.
    return replace(stored, **changes | {"secrets_hidden": changed.secrets_hidden})


def _sound_part(name: str, value: object, is_utf_8: bool) -> object:
    """None if there is none."""

    def is_sound(part: object) -> bool:
        try:
            _check_wording(msgspec.convert({name: part}, Settings).wording)
        except (msgspec.ValidationError, KeyError, Refusal):
            return False
        return is_utf_8 or "\ufffd" not in encode(part).decode()

    if is_sound(value):
        return value
    if isinstance(value, dict):
        value = {key: item for key, item in value.items() if is_sound({key: item})}
    return value if is_sound(value) else None


def _check_wording(wording: dict[str, str]) -> None:
    """A template with a field that its line does not have would stop the game there."""
    for key, text in wording.items():
        template.check(text, announcements_in(key.partition(".")[0])[key].fields)
