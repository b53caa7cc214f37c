"""Hide and Seek Tag, by Paradise and yukieshnook."""

from hostconsole.themes.hide_and_seek.modifications import Extended, FreezeTag, Juggernaut
from hostconsole.themes.hide_and_seek.rules import Tag


class HideAndSeek(Tag):
    own_modifications = (Extended, Juggernaut, FreezeTag)
