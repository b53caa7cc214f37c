"""Next step: one prompt for each kind of thing that the console can be waiting for."""
