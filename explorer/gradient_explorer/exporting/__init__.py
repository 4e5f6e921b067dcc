"""Snapshots, pictures and the Export menu."""
