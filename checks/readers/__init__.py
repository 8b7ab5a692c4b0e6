"""Instances from files. docs/formats.md describes the layouts and the limits."""

from checks.readers.instances import read_instances, read_knapsacks, read_objects

__all__ = ["read_instances", "read_knapsacks", "read_objects"]
