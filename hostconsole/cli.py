"""The `hostconsole` command."""

import argparse
from pathlib import Path

from hostconsole import __version__


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="hostconsole", description="Host Survivor games on Pokémon Showdown.", allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=f"Host Console {__version__}")
    parser.add_argument("--data-dir", type=Path, metavar="DIR", help="keep games and settings in this folder")
    folder = parser.parse_args().data_dir or _default_folder()

    from hostconsole.ui.application import run  # Only now, so that --help needs no display.

    return run(folder.expanduser())


def _default_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("hostconsole", appauthor=False)
