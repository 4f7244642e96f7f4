"""Character generation: what a career is, and the one procedure that runs it."""
