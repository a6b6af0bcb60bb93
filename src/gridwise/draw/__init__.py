"""One description of a picture, and its renderers."""
