"""All that a console gives out, in a form that can be compared."""

from msgspec import Struct
from msgspec.structs import astuple, replace

from hostconsole.controller.history_view import FORMATS, ExportChoice
from hostconsole.controller.view import Action


def picture(host):
    """All that the window shows, without the game's id and the commands behind the buttons."""
    return _plain(replace(host.view, game=""))


def public_exports(host):
    history = host.console.history
    return "".join(history.export(ExportChoice(host.record.id, each)) for each in FORMATS)


def _plain(value):
    if isinstance(value, Action):
        return value.label
    if isinstance(value, Struct):
        return dict(zip(value.__struct_fields__, map(_plain, astuple(value)), strict=True))
    return [_plain(each) for each in value] if isinstance(value, tuple | list) else value
