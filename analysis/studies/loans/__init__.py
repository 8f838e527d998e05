"""The study of Le Havre's loans."""
