"""How a chat line is drawn."""

from hostconsole.chat.plain import spans

__all__ = ["spans"]
