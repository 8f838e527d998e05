"""Variants written as tables: CSV files and workbooks. Nothing here knows a game.

What could be meant in two ways is refused, and what may be meant otherwise than it is read gets a warning.

- Rows above the header, comments, text boxes, colours and struck-out text are not read. Hidden and filtered
  rows, columns and sheets are.
- Another header further down starts a new table, and two rows of headings together are one header.
- A merged cell counts for every row and column that it covers, except as a title or a heading.
- An unknown column is skipped, unless its name is close to that of a missing one: that is a misspelling.
- `3`, `3.0` and `3,0` are one number. A percentage or a rounded number gives what is stored. A formula with
  no saved result, an error, and a cell that became a date are refused.
- An unticked box is `no`. In CSV, an apostrophe before `=`, `+`, `-` or `@` is no part of a name.
"""
