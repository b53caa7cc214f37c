"""The list of themes, from `resources/catalogue.toml`. Reading it loads no theme's code."""

import tomllib
from functools import cache

import msgspec
from msgspec import Struct

from hostconsole.bundled import read_resource
from hostconsole.engine.names import item_id

DEFAULT = "hide-and-seek"
FREE_GAME = "free-game"


class CatalogueEntry(Struct, frozen=True, forbid_unknown_fields=True):
    key: str
    title: str
    about: str
    authors: str = ""
    url: str = ""
    """The room's page."""
    fewest: int = 2
    aliases: dict[str, tuple[str, ...]] = {}
    """Its other names, each with the modifications that it stands for."""
    lists: dict[str, str] = {}
    """The lists that the host makes for it, each with the word for one item."""
    pages: tuple[str, ...] = ()
    """The common pages of rules that its own leans on."""


@cache
def entries() -> dict[str, CatalogueEntry]:
    """In the picker's order."""
    themes = tomllib.loads(read_resource("catalogue.toml"))
    return {key: msgspec.convert({"key": key, **fields}, CatalogueEntry) for key, fields in themes.items()}


def find(text: str) -> tuple[CatalogueEntry, tuple[str, ...]] | None:
    """The theme that a name or an alias stands for, and its modifications."""
    wanted = item_id(text)
    for entry in entries().values():
        for name, mods in {entry.key: (), entry.title: (), **entry.aliases}.items():
            if item_id(name) == wanted:
                return entry, mods
    return None
