"""The commands that store, edit and compare a campaign's worlds."""
