"""The two 8520 CIAs: their timers, counters and serial ports, and what their pins are wired to."""
