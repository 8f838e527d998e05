"""`portsim sweep`: one number of a card or rule over a range."""
