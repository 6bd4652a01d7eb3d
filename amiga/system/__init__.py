"""The host's half of the built-in ROM: DOS files, the console and loading."""
