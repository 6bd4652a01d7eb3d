"""Paula: interrupts, audio, the disk controller, the serial port and the pots."""
