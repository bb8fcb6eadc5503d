"""Recordings of a run, `.jsonl`."""
