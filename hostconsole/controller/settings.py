"""What the host has chosen for every game. Stored, so a field's name and meaning are a file format."""

import msgspec
from msgspec import Struct

from hostconsole.chat.commands import Roller


class Settings(Struct, frozen=True, omit_defaults=True):
    host: str = ""
    roller: Roller = "bot"
    copy_on_enter: bool = True
    secrets_hidden: bool = False
    timer_seconds: int = 90
    wording: dict[str, str] = {}
    spot_sets: dict[str, tuple[str, ...]] = {}
    server: str = "wss://sim3.psim.us/showdown/websocket"
    login: str = "https://play.pokemonshowdown.com/api/login"
    room: str = "survivor"
    bot: str = "Sir Vivor"
    confirm_choices: bool = False


def decode_settings(text: str | None) -> Settings:
    try:
        return msgspec.json.decode(text or "{}", type=Settings)
    except msgspec.DecodeError:
        # Whether the secrets were hidden is then unknown, and showing them cannot be taken back.
        return Settings(secrets_hidden=True)
