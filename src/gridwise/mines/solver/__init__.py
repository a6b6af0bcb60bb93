"""The solver. It sees only what a player sees: a view, and the total of mines."""
