def rows_of(grid):
    """The texts of each row, by its label."""
    return {label.text: [cell.text for cell in cells] for label, *cells in grid.body}
