"""Killer in the Dark, by Zeonth."""
