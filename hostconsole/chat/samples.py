"""Shows a template as it would read, with made-up values in its fields."""

import tomllib
from functools import cache

from hostconsole.bundled import read_resource
from hostconsole.chat.plain import plain, seal
from hostconsole.chat.template import check, fill
from hostconsole.chat.wording import Announcement

_NUMBER = 3


def preview(announcement: Announcement, template: str) -> str:
    """Refuses a bad template."""
    check(template, announcement.fields)
    return seal(
        fill(template, {field: _samples().get(field, _NUMBER) for field in announcement.fields}, _spell)
    )


@cache
def _samples() -> dict[str, object]:
    samples = tomllib.loads(read_resource("wording-samples.toml"))
    return {field: tuple(it) if isinstance(it, list) else it for field, it in samples.items()}


def _spell(value: object) -> str:
    return ", ".join(map(_spell, value)) if isinstance(value, tuple) else plain(str(value))
