"""An expansion on against off: length, scores, turn order, and which base cards rise or die."""
