"""Judging a run: how it ended, whether it went well, and whether its screen is the expected one."""
