"""The hardware: everything that numba compiles, and the host's views of its state."""
