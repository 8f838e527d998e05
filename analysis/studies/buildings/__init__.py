"""What each building is worth, and which are out of line."""
