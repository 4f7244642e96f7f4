"""Numbers, rolls and rules in words, for every other view."""
