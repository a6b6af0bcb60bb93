"""The web app: a local server, its JSON API, and the pages that call it."""
