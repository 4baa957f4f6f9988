"""Win probability during a game."""
