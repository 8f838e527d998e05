"""Writes a rulebook as files that a designer can edit, and checks the edited ones."""
