"""What referees and players see, worded once for the terminal, the browser and paper."""
