"""One description of a picture, and its renderers. It knows no game."""
