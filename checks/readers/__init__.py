"""Instances from files. docs/formats.md describes the layouts and the limits."""

from checks.readers.json_objects import read_objects
from checks.readers.knapsacks import read_knapsacks

__all__ = ["read_knapsacks", "read_objects"]
