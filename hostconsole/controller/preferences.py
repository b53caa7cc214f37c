"""Settings that need checking before they are kept: the host's name, the wording and sets of spots."""

from typing import TYPE_CHECKING

from hostconsole.chat.plain import spans
from hostconsole.chat.reading.signups import bare_name
from hostconsole.chat.samples import preview
from hostconsole.chat.wording import Announcement, announcements
from hostconsole.controller.arranging import built_in_spot_sets
from hostconsole.engine.names import check_player, tidy
from hostconsole.engine.refusal import Refusal

if TYPE_CHECKING:
    from hostconsole.controller.console import Console

__all__ = ["Announcement", "announcements", "preview_wording", "reword", "set_host", "spot_sets"]


def set_host(console: "Console", name: str) -> None:
    if name := bare_name(name):
        check_player(name)
    console.configure(host=name)


def preview_wording(key: str, template: str) -> list[tuple[str, bool]]:
    """Refuses a bad template, with the cause."""
    return spans(preview(announcements()[key], tidy(template)))


def reword(console: "Console", key: str, template: str) -> None:
    """Lines that are already written keep their words."""
    preview_wording(key, template)
    wording = {**console.settings.wording, key: tidy(template)}
    if wording[key] == announcements()[key].default:
        del wording[key]
    console.configure(wording=wording)


def spot_sets(console: "Console") -> dict[str, tuple[str, ...]]:
    return {**built_in_spot_sets(), **console.settings.spot_sets}


def save_spot_set(console: "Console", name: str) -> None:
    check_set_name(console, name)
    console.configure(spot_sets={**console.settings.spot_sets, name: console.sitting.setup.spots})


def check_set_name(console: "Console", name: str) -> None:
    if len(name) > 40:
        raise Refusal("A set's name has at most 40 characters.")
    if name.casefold() in map(str.casefold, spot_sets(console)):
        raise Refusal(f"There is already a set called {name}.")


def delete_spot_set(console: "Console", name: str) -> None:
    console.configure(
        spot_sets={key: spots for key, spots in console.settings.spot_sets.items() if key != name}
    )
