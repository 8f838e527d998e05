"""Le Havre, by Uwe Rosenberg."""
