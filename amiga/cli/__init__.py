"""The `amiga` command."""
