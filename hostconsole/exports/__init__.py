"""A game as text, Markdown or a web page."""
