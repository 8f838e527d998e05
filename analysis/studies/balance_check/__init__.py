"""`portsim balance-check`"""
