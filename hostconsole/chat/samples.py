"""Shows a template as it would read, on a made-up event."""

from typing import get_args, get_origin, get_type_hints

from hostconsole.chat.narrator import Narrator
from hostconsole.chat.template import check
from hostconsole.chat.wording import Announcement
from hostconsole.engine.identity import Pair, Seat, Spot, Word

_NAMES = ("Fire", "Acorn", "Purple", "Tree", "Wren", "Moss")
_SPOTS = ("Closet", "Attic", "Basement", "Shed", "Garage", "Kitchen")
_TEXTS = {
    "old": "Fern",
    "new": "Maple",
    "line": "Tree rolls 38.",
    "reason": "Attic has been removed.",
    "rule": Word("tie.defender"),
    "prize": Word("second"),
}


def preview(announcement: Announcement, template: str) -> str:
    """Refuses a bad template."""
    fields = announcement.event.__struct_fields__
    check(template, fields)
    hints = get_type_hints(announcement.event)
    values = [_TEXTS.get(name) or _sample(hints[name], 2 * place) for place, name in enumerate(fields)]
    return Narrator(_NAMES, _SPOTS, {announcement.key: template}).say(announcement.event(*values))


def _sample(hint: object, place: int) -> object:
    place %= len(_NAMES)
    if get_origin(hint) is tuple:
        return tuple(_sample(get_args(hint)[0], place + offset) for offset in (0, 1))
    if hint is Pair:
        return Pair(Seat(place), 41 + 20 * place)
    if hint is int:
        return 2 + place // 2
    return Spot(place) if hint is Spot else Seat(place)
