"""The chipset conformance suite: its probes, a runner for them, and the runner of the 68000 test vectors."""
