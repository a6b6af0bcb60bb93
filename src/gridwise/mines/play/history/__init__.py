"""A player's finished games, what they add up to, and drills made from them."""
