"""Harbour for a person at the table: moves by name and in words, their payments, and the board."""
