"""The 68000 as compiled code."""
