"""What is plugged in: the drives, the keyboard and the gameports."""
