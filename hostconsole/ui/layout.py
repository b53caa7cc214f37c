"""The window's size and shape, as they are remembered between runs."""

import msgspec
from msgspec import Struct


class Layout(Struct, omit_defaults=True):
    full_geometry: bytes = b""
    compact_geometry: bytes = b""
    splitters: tuple[bytes, ...] = ()
    compact: bool = False
    on_top: bool = False

    def dumps(self) -> str:
        return msgspec.json.encode(self).decode()

    @staticmethod
    def loads(text: str) -> "Layout":
        try:
            return msgspec.json.decode(text, type=Layout)
        except msgspec.DecodeError:
            return Layout()
