"""What is kept and said of an unexpected error."""

import traceback
from contextlib import suppress
from datetime import datetime
from typing import TYPE_CHECKING

from hostconsole import __version__
from hostconsole.controller.view import Note, Tone

if TYPE_CHECKING:
    from hostconsole.controller.console import Console

LOG_NAME = "errors.log"


def report(console: "Console", error: BaseException) -> None:
    """Logs the error's type and place. Its message is left out, as that could hold a secret."""
    where = "".join(traceback.format_tb(error.__traceback__))
    with suppress(OSError), (console.store.folder / LOG_NAME).open("a", encoding="utf-8") as log:
        log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} {__version__} {type(error).__name__}\n{where}\n")
    text = f"Something went wrong in the console. The game is as it was before that step. See {LOG_NAME}"
    console.feedback = [Note(f"{text} in {console.store.folder}.", Tone.PROBLEM)]
