"""Running many files, on this machine's cores or on a Dask cluster."""

from amiga.batch.job import Settings
from amiga.batch.runner import run_batch
from amiga.batch.sheet import summary

__all__ = ["Settings", "run_batch", "summary"]
