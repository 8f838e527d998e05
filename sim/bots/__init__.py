"""What bots are, whatever the game."""
