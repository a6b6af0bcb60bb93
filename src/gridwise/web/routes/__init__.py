"""The JSON API. A route checks a request and hands it to `tasks` or `games`."""
