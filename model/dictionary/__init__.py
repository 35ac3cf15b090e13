"""A user's own terms: read (`entries`), found in text (`matcher`) and decoded (`engine`)."""
