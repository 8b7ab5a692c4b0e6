"""Stored data: witnesses, their exact encoding, and safe writing of files."""
