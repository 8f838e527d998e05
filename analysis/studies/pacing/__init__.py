"""How a game unfolds: the lead, when it is decided, what winners do, and when the milestones come."""
