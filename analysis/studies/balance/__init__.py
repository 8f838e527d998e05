"""`portsim balance`: the smallest changes that mend cards."""
