"""Places words in a grid and fills the rest. `fitting.fit` is the way in."""
