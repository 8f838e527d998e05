"""`portsim balance`: the smallest change of cost or value that brings a card into range."""
