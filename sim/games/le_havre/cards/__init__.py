"""The cards and rule numbers, as files hold them. Nothing here plays."""
