"""What a free game often has, so that one can be made up by clicking alone."""

from hostconsole.engine.journal import Column

COLUMNS = (
    Column("Cash", 100),
    Column("Points", 0),
    Column("Lives", 3),
    Column("HP", 100),
    Column("Die", 100),
    Column("Note", "", secret=True),
)
TEAMS = ("Red", "Blue", "Green", "Yellow")
ROLES = ("Mafia", "Killer", "Cop", "Doctor")
QUESTIONS = ("What do you bid?", "Who do you vote for?", "Who do you attack?", "What is your guess?")
