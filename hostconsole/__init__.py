"""Host Console. Every module is internal; the public surface is the command and its files."""

__version__ = "2.0.0"
