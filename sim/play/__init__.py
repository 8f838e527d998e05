"""Plays games: in batches, on threads or a cluster, or move by move."""
