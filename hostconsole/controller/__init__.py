"""The one door for the window: commands in, a view of the game out. `console.Console` is the way in."""
