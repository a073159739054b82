"""Runs Dask's command line in a process that has already imported Dask.

Importing it takes over a second, and the cluster tests start dozens of workers.
"""

import multiprocessing
import os

CONTEXT = multiprocessing.get_context("forkserver")
CONTEXT.set_forkserver_preload(["distributed.cli.dask_worker", "distributed.cli.dask_scheduler"])


def start_dask(arguments, folder, environment):
    """Starts `dask ARGUMENTS` in the folder, as the leader of a new process group."""
    process = CONTEXT.Process(target=_run, args=[arguments, folder, environment])
    process.start()
    return process


def _run(arguments, folder, environment):
    from distributed.cli import dask_scheduler, dask_worker

    os.setsid()
    os.chdir(folder)
    os.environ.update(environment)
    command, *options = arguments
    {"scheduler": dask_scheduler, "worker": dask_worker}[command].main(options)
