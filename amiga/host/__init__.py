"""The user's computer: its cache, its paths, and the one way to read and to write a file."""
