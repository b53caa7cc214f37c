"""Sardines, credited to LJB14 and to rikachu14."""
