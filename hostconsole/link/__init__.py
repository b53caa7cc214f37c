"""The optional live connection to Showdown. It is imported only when the host asks for it."""
