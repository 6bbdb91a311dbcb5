"""A club's evening: who is here, and who sits with whom."""
