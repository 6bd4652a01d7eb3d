"""The shell that runs startup-sequences and other scripts, and its built-in commands."""
