"""Many careers at once: automatic players, searches and surveys."""
