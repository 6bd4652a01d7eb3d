"""Exit statuses. Any other is the guest program's own return code."""

TIMED_OUT, UNUSABLE, CRASHED = 124, 125, 126
