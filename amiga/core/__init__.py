"""The hardware: all that numba compiles, with its records and constants, and nothing else."""
