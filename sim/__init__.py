"""Seeded games on a compiled core."""
