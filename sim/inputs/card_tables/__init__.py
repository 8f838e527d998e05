"""Variants written as tables: CSV files and workbooks. Nothing here knows a game."""
