"""A campaign: its events, the state that they add up to, and its calendar."""
