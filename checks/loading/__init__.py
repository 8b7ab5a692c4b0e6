"""A user's files: importing them, and finding the claims that they declare."""
