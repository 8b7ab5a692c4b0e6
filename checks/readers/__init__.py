"""Instances from files. docs/formats.md describes the layouts and the limits."""

from checks.readers.instances import read_instances
from checks.readers.json_objects import read_objects
from checks.readers.knapsacks import read_knapsacks

__all__ = ["read_instances", "read_knapsacks", "read_objects"]
