"""Judging a run: how it ended, and whether its screen is the expected one."""
