"""Word lists are tables. `reading` is the way in, and names the steps."""
