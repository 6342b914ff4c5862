"""Runs: one at a time, and a record of how each ended."""
