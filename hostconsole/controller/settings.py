"""What the host has chosen for every game. Stored, so a field's name and meaning are a file format."""

import msgspec
from msgspec import Struct

from hostconsole.chat.commands import Roller
from hostconsole.storage.record import encode
from hostconsole.storage.store import Store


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


def load_settings(store: Store) -> Settings:
    text = store.get("settings") or "{}"
    try:
        return msgspec.json.decode(text, type=Settings)
    except msgspec.DecodeError as error:
        store.put("damaged settings", text)
        store.notice = f"The settings were damaged ({error}). They are set aside, and the defaults are back."
        # Whether the secrets were hidden is then unknown, and showing them cannot be taken back.
        settings = Settings(secrets_hidden=True)
        save_settings(store, settings)
        return settings


def save_settings(store: Store, settings: Settings) -> None:
    store.put("settings", encode(settings).decode())
