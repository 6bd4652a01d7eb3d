"""What the debugger asks the core to look out for."""
