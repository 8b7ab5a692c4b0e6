"""Processes that run claims, on this machine or on a cluster."""
