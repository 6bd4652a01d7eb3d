"""Keeping what a guest writes to the user's disks and folders."""
