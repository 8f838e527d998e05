"""The designer's loop: what an edit changes, a number over a range, a proposed fix, and limits to keep."""
