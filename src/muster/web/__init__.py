"""The table in a browser: thin routes over the commands of play."""
