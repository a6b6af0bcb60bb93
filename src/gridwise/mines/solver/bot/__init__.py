"""The bot: which guess to make where logic fails, and how often that wins."""
