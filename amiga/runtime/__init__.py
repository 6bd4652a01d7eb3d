"""Building and loading the core, the arena that holds its state, and the host's views of that."""
