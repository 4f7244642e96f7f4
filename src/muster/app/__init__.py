"""The commands of play. Only this layer writes to a campaign."""
