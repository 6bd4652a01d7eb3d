"""Running many files, on this machine's cores or on a Dask cluster."""

from amiga.batch.job import Settings
from amiga.batch.runner import run_batch

__all__ = ["Settings", "run_batch"]
