"""Setting up and playing a game, here or with distant friends."""
