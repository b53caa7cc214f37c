"""One game in progress: its record, undo, its lines, and what the room has been told."""
