"""Times Mom beside its peers."""
