"""Events into chat lines, users' text kept plain, and copied chat into answers."""
