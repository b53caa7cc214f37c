"""A game before its start: the picker, the set-up and its odds."""
