"""The search for a plan of several bombs, and for a proof that it is the best."""
