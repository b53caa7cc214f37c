"""The rules of the games, for reading in the console."""

from typing import NamedTuple

from hostconsole.bundled import read_resource
from hostconsole.chat.wording import word
from hostconsole.themes import THEMES


class Page(NamedTuple):
    key: str
    title: str
    authors: str = ""

    def markdown(self) -> str:
        credit = f"A theme of the Survivor room, by {self.authors}. " if self.authors else ""
        key = "**Our ruling** marks the console's own answer where the room's rules are silent."
        return f"# {self.title}\n\n{credit}{key}\n\n{read_resource(f'rules/{self.key}.md')}"


def pages() -> list[Page]:
    return [*(Page(key, word(key), word(f"{key}.authors")) for key in THEMES), Page("common", "Every game")]
