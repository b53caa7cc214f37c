"""The files under `resources/`."""

from importlib.resources import files


def resource_bytes(path: str) -> bytes:
    return files("hostconsole.resources").joinpath(path).read_bytes()


def read_resource(path: str) -> str:
    return files("hostconsole.resources").joinpath(path).read_text(encoding="utf-8")
