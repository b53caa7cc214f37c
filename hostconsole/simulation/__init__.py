"""Simulated players, for the odds and for practice. They play the real rules."""
