"""Typed text, copied chat and the live link's chat, read as what the game is waiting for."""
