"""Players, requests, events, the journal and roll-offs. Knows no theme."""
