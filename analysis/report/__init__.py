"""A study's findings as a page, as Markdown, as a workbook and as CSV. Nothing here knows a game."""
