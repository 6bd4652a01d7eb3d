"""The hardware: all that numba compiles, and nothing else."""
