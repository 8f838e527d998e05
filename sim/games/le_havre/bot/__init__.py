"""The heuristic that every kind of bot builds on, and its playouts."""
