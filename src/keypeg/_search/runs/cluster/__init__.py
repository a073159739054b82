"""Long searches on a Dask cluster. Only the extra named `cluster` installs Dask.

- A *job* is one search, as the workers know it.
- An *attempt* is one try at a task, on one worker.
- A *report* is what a worker says about its memory and its threads.
- A *snapshot* is the state of all the workers at one moment.
- A *table* is the transposition table of one thread's engine.

`pool` hands out the tasks, `monitor` takes the snapshots, `tables` sizes the tables, and `remote`
is the code that runs on the workers.
"""
