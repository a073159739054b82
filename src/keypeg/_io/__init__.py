"""What keypeg asks of the system: files, locks, memory, processors and a Dask scheduler."""
