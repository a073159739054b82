import errno
import gc
import json
import os
import signal
import socket
import threading
from typing import NamedTuple

import pytest
import uvicorn
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from keypeg import _core
from keypeg._cli import main
from keypeg._web.app import Api, create_app

# A shell starts background jobs with Ctrl-C ignored, and the commands tested would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# The naive solvers cache millions of tuples, which each collection would walk.
gc.set_threshold(100_000)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers(config):
    """Only the whole suite is shared among processes. A few tests end sooner without them."""
    chosen = config.args_source is config.ArgsSource.ARGS or config.option.keyword
    return 0 if chosen else None


@pytest.fixture(
    params=[pytest.param(name, marks=pytest.mark.kernels) for name in _core.instruction_sets()]
)
def instruction_set(request):
    """Runs a test once for each build of the kernels that this processor has."""
    _core.use_instruction_set(request.param)
    yield request.param
    _core.use_instruction_set(_core.instruction_sets()[0])


class Served(NamedTuple):
    port: int
    api: Api


@pytest.fixture(scope="session")
def server():
    """The web app on a free port of this machine."""
    api = Api()
    config = uvicorn.Config(
        create_app("127.0.0.1", api), log_config=None, lifespan="off", ws="none"
    )
    running = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=running.run, args=[[listener]])
        thread.start()
        yield Served(listener.getsockname()[1], api)
        running.should_exit = True
        thread.join()


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def data(self):
        return json.loads(self.out)


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs a command line in an empty folder. An exception that escapes it fails the test."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")

    def run(line, *more, typed=None):
        result = CliRunner().invoke(
            main, [*line.split(), *more], input=typed, catch_exceptions=False
        )
        return Run(result.exit_code, result.stdout, result.stderr)

    return run


@pytest.fixture
def held_open(monkeypatch):
    """No file can be replaced, as on Windows while another program reads it. Lists the tries."""
    replace, refused = os.replace, []

    def refuse(source, target):
        if os.path.exists(target):
            refused.append(target)
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", refuse)
    return refused
