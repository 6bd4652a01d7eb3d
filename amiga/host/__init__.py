"""The user's emulation: its cache, its paths, and the one way to read, guard and write a file."""
