"""What is kept and said of an unexpected error."""

import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from hostconsole import __version__

LOG_NAME = "errors.log"


def log_error(folder: Path, error: BaseException) -> str:
    """Logs the error's type and place, and says where. Its message could hold a secret, and is left out."""
    where = "".join(traceback.format_tb(error.__traceback__))
    with suppress(OSError), (folder / LOG_NAME).open("a", encoding="utf-8") as log:
        log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} {__version__} {type(error).__name__}\n{where}\n")
    return f"See {LOG_NAME} in {folder}."
