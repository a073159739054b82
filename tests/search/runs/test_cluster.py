"""A real scheduler and real worker processes, all on 127.0.0.1.

cluster_hooks.py holds each worker at the point that a test needs, so no test depends on how long
a proof takes. machines.py starts the processes.
"""

import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from audit.records import one_hard_leaf, save
from cgroups import MB, slurm
from search.runs.machines import GAME, HERE, HOOKS, PATIENCE, Machines, Processes, until

import keypeg
from keypeg import Game, Goal, KeypegError, Limit, TooLargeError
from keypeg._search.runs.cluster import pool as cluster_pool
from keypeg._search.runs.cluster import tables

distributed = pytest.importorskip("distributed", reason="the cluster tests need the extra cluster")


def connect(address):
    return distributed.Client(address, timeout=PATIENCE, set_as_default=False)


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with (
        Processes(tmp_path_factory.mktemp("scheduler")) as processes,
        connect(processes.start_scheduler()) as client,
    ):
        yield client


@pytest.fixture
def machines(client, tmp_path):
    with Machines(tmp_path, client) as running:
        yield running
    running.until_workers(0)


def test_workers_may_die_and_join_in_mid_run(machines, tmp_path):
    first = machines.add_worker(first_task="wait")
    file = tmp_path / "run.checkpoint"
    run = machines.solve(Game(4, 6), checkpoint=file)
    until(machines.tasks)
    first.kill()
    run.until(lambda progress: progress.stage == "waiting for workers")
    machines.add_worker(threads=2)
    assert run.proves(5625)
    assert keypeg.verify(run.call.result().tree).total == 5625
    assert keypeg.solve(Game(4, 6), limit=Limit(0), checkpoint=file).proven


def test_only_workers_of_this_build_are_used(machines, cli, monkeypatch):
    monkeypatch.setattr("keypeg._io.scheduler._CONNECT_SECONDS", PATIENCE)
    machines.add_worker(version="0.0.0")
    refused = cli(f"solve --scheduler {machines.address} --seconds {PATIENCE}")
    assert (refused.status, "version is '0.0.0'" in refused.err) == (2, True)
    machines.add_worker(source="0123")
    machines.add_worker(first_task="wait")
    machines.until_workers(3)
    run = machines.solve(Game(4, 6), goal=Goal(max_guesses=5, first="1123"))
    run.until_warned("version is '0.0.0'")
    run.until_warned("build is '0123'")
    machines.go()
    assert run.proves(5626)
    assert keypeg.solve(GAME, Goal(objective="worst"), scheduler=machines.address).worst == 5
    assert len({task["worker"] for task in machines.tasks()}) == 1


def test_a_growing_table_does_not_pause_its_worker(machines):
    machines.add_worker()
    (worker,) = machines.until_workers(1)
    room = tables.engine_bytes(keypeg.Position(Game(4, 10)), probes=True) + 4 * MB
    machines.client.run(lambda dask_worker: dask_worker.leave_room(room))
    run = machines.solve(Game(4, 10))
    progress = run.until(lambda progress: progress.core_seconds > 3 or machines.was_paused(worker))
    assert not machines.was_paused(worker)
    assert "slows the search; start it with --memory-limit" in progress.warnings[0]


def test_threads_and_earlier_jobs_share_a_workers_limit(machines):
    machines.add_worker(threads=3, room=150 * MB, full_tables=True, first_task="wait")
    (worker,) = machines.until_workers(1)

    def searchers():
        return machines.client.run(lambda dask_worker: len(dask_worker.searchers))[worker]

    # A run is killed, so it cannot free its table. That is still in use when the next run starts.
    program = (
        "import distributed, keypeg\n"
        f"keypeg.solve(keypeg.{GAME!r}, scheduler=distributed.Client({machines.address!r}))"
    )
    with subprocess.Popen([sys.executable, "-c", program]) as earlier:
        try:
            table = until(machines.tasks)[0]["table"]
        finally:
            earlier.kill()
    assert 30 * MB < 3 * table < 150 * MB
    assert machines.solve().proves()
    assert machines.tasks()[-1]["table"] == table
    machines.go()
    until(lambda: machines.client.run(lambda dask_worker: not dask_worker.state.executing)[worker])

    # More than fits is asked for. The old table is freed before a new one is made.
    begun = len(machines.tasks())
    assert searchers() > 0
    assert machines.solve(Game(4, 6), memory=200 * MB).proves(5625)
    assert machines.tasks()[begun]["games"] == [str(Game(4, 6))]
    assert 3 * machines.tasks()[begun]["table"] < 150 * MB
    until(lambda: searchers() == 0)
    assert not machines.was_paused(worker)


def test_a_worker_too_small_for_the_game_is_refused_with_the_remedy(machines):
    machines.add_worker(room=20 * MB)
    with pytest.raises(TooLargeError, match=r"too small for 6x7 .* --memory-limit \d+MiB") as error:
        machines.solve(Game(6, 7)).proves()
    assert not machines.tasks()
    machines.add_worker(limit=str(error.value).split("--memory-limit ")[1].split()[0])
    machines.until_workers(2)
    run = machines.solve(Game(6, 7))
    assert until(machines.tasks)[0]["table"] >= 32 * MB
    run.until_warned("too small for 6x7")


def test_a_worker_that_only_just_lacks_room_gets_the_smallest_table(machines):
    machines.add_worker(first_task="wait")
    machines.until_workers(1)
    room = tables.engine_bytes(keypeg.Position(Game(6, 7)), probes=True) - 2 * MB
    machines.client.run(lambda dask_worker: dask_worker.leave_room(room, steady=True))
    machines.solve(Game(6, 7)).until_warned("slows the search")
    assert 0 < until(machines.tasks)[0]["table"] < MB


def test_the_user_is_told_when_every_worker_is_paused(machines):
    machines.add_worker(room=100 * MB, first_task="pause")
    run = machines.solve()
    run.until_warned("paused every worker, because each is near its memory limit; give the workers")
    machines.go()
    # The task that had begun is not thrown away.
    assert run.until(lambda progress: progress.core_seconds).stage == "waiting for workers"
    machines.client.run(lambda dask_worker: setattr(dask_worker, "ballast", None))
    assert run.proves()


def test_a_run_ends_if_every_worker_stays_paused(machines, monkeypatch):
    monkeypatch.setattr(cluster_pool, "_PAUSE_SECONDS", 0.5)
    machines.add_worker(room=100 * MB, pause_before_task=True)
    with pytest.raises(KeypegError, match=r"paused every worker.*--memory-limit"):
        machines.solve().proves()


def test_a_task_on_a_paused_worker_goes_to_another(machines):
    machines.add_worker(room=100 * MB, pause_before_task=True)
    (paused,) = machines.until_workers(1)
    run = machines.solve()
    until(lambda: machines.was_paused(paused))
    machines.add_worker(first_task="wait")
    run.until_warned(f"the worker {paused} is not used: Dask has paused it")
    machines.go()
    assert run.proves()
    assert paused not in {task["worker"] for task in machines.tasks()}


def test_a_task_does_not_wait_behind_other_work(machines):
    machines.add_worker()
    (busy,) = machines.until_workers(1)
    other = machines.client.submit(time.sleep, 10 * PATIENCE, workers=[busy])
    until(lambda: machines.client.call_stack())
    run = machines.solve()
    until(lambda: len(machines.client.processing()[busy]) > 1)
    machines.add_worker()
    assert run.proves()
    other.release()


@pytest.mark.parametrize("version", [1, 2])
def test_workers_share_the_limit_of_their_slurm_job(machines, tmp_path, version):
    root = slurm(tmp_path / "root", version, 40 * MB)
    for _ in range(2):
        machines.add_worker(limit=0, root=str(root), first_task="wait")
    machines.until_workers(2)
    with pytest.raises(
        TooLargeError, match=r"cgroup's limit of 40 MB, shared by 2 .* give its job"
    ):
        machines.solve().proves()

    slurm(root, version, 800 * MB)
    machines.client.run(lambda: keypeg._io.memory.available.cache_clear())
    held = machines.client.run(lambda dask_worker: dask_worker.monitor.get_process_memory())
    run = machines.solve(Game(4, 6), memory=400 * MB)
    run.until_warned("cgroup's limit of 800 MB, shared by 2 threads, keeps its tables under 400 MB")
    machines.go()
    assert run.proves(5625)
    room = 600 * MB - sum(held.values())
    assert room / 3 < 2 * machines.tasks()[-1]["table"] < room * 2 / 3


def test_a_result_that_dies_with_its_worker_is_worked_out_again(machines, tmp_path):
    first = machines.add_worker(never_send=True)
    run = machines.solve()
    until((tmp_path / "fetching").exists)
    machines.add_worker()
    machines.until_workers(2)
    first.kill()
    assert run.proves()


def test_a_task_that_kills_each_new_worker_ends_the_run(machines):
    run = machines.solve()
    for _ in range(2):
        (worker := machines.add_worker(first_task="die")).join(PATIENCE)
        assert worker.exitcode == 1
        machines.until_workers(0)
        run.until_warned("workers died during their tasks, and the run waits for new ones")
    machines.add_worker(first_task="die")
    with pytest.raises(KeypegError, match="keeps killing its workers; give them more memory"):
        run.proves()


def test_a_task_that_kills_a_worker_each_time_its_nanny_restarts_it_ends_the_run(machines):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    machines.add_worker("--worker-port", port, nanny=True, first_task="wait")
    run = machines.solve()
    for begun in 1, 2, 3:
        until(lambda begun=begun: len(machines.tasks()) == begun)
        os.kill(machines.until_watched(), signal.SIGKILL)
    with pytest.raises(KeypegError, match="keeps killing its workers"):
        run.proves()
    assert {task["worker"] for task in machines.tasks()} == {f"tcp://127.0.0.1:{port}"}


def test_a_worker_that_is_shut_down_is_not_held_against_its_task(machines, monkeypatch):
    monkeypatch.setattr(cluster_pool, "_MOST_KILLS", 1)
    first = machines.add_worker(nanny=True, first_task="wait")
    run = machines.solve()
    until(machines.tasks)
    machines.until_watched()
    first.terminate()
    machines.until_workers(0)
    machines.go()
    machines.add_worker()
    assert run.proves()


def test_a_scheduler_that_dies_ends_the_run(tmp_path):
    with Processes(tmp_path) as processes:
        address = processes.start_scheduler()
        options = "--no-nanny", "--preload", HOOKS, *HERE
        processes.start("worker", address, *options, hooks={"first_task": "wait"})
        with ThreadPoolExecutor() as pool:
            command = [sys.executable, "-m", "keypeg", "solve", "--scheduler", address]
            call = pool.submit(
                subprocess.run, command, capture_output=True, text=True, timeout=PATIENCE
            )
            until(lambda: (tmp_path / "tasks").exists() or call.done())
            processes.started[0].kill()
    assert call.result().returncode == 2
    assert "the cluster failed" in call.result().stderr
    assert "Traceback" not in call.result().stderr


@pytest.mark.parametrize("listens", [False, True])
def test_an_unreachable_scheduler_gets_a_clear_error(listens):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        if listens:
            ours.listen()
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        command = [sys.executable, "-m", "keypeg", "solve", "--scheduler", address]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "cannot reach a scheduler" in done.stderr


def test_a_recheck_is_shared_among_the_workers(machines, cli, monkeypatch):
    monkeypatch.setattr("keypeg._io.scheduler._CONNECT_SECONDS", PATIENCE)
    monkeypatch.delattr("keypeg._audit.workers.Prover.prove")  # Only a worker can prove a leaf.
    first = machines.add_worker()
    machines.add_worker(threads=2)
    cli("solve -g 4x5 --checkpoint file")
    machines.until_workers(2)
    options = {"recheck": 500, "record": "kept", "scheduler": machines.client}
    assert keypeg.audit("file", progress=lambda _: first.kill(), **options).rechecked == 500
    found = cli(f"audit file --recheck all --record kept --scheduler {machines.address} --json")
    assert (found.data["proven"], found.data["from_record"]) == (True, 500)


def test_a_recheck_that_is_stopped_frees_its_worker(machines, tmp_path):
    machines.add_worker()
    machines.until_workers(1)

    def executing():
        return sum(
            machines.client.run(lambda dask_worker: dask_worker.state.executing_count).values()
        )

    def stop_once_begun(_):
        if executing():
            raise KeyboardInterrupt

    file = save(tmp_path / "file", one_hard_leaf())
    with pytest.raises(keypeg.Interrupted):
        keypeg.audit(file, recheck="all", scheduler=machines.client, progress=stop_once_begun)
    until(lambda: not executing())


def test_a_recheck_says_that_it_has_no_workers(machines, tmp_path):
    def stop_once_told(found):
        if found.notes:
            raise KeyboardInterrupt

    file = save(tmp_path / "file", one_hard_leaf())
    options = {"scheduler": machines.client, "progress": stop_once_told, "seconds": PATIENCE}
    with pytest.raises(keypeg.Interrupted) as stop:
        keypeg.audit(file, recheck="all", **options)
    assert stop.value.result.notes == ("The cluster has no workers.",)


def test_a_game_on_a_table_is_proven_and_rechecked(machines, tmp_path):
    game = Game(3, 4, per_slot=True, hard=True, weights=[n % 5 for n in range(64)])
    machines.add_worker(threads=2)
    machines.until_workers(1)
    assert machines.solve(game, checkpoint=tmp_path / "file").proves(keypeg.solve(game).total)
    assert keypeg.audit(tmp_path / "file", recheck="all", scheduler=machines.client).proven
