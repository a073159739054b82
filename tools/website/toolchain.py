"""The pinned programs that build the site, and the core compiled with them."""

from __future__ import annotations

import os
import re
import runpy
import shutil
import subprocess
import sys
import tomllib
import zipfile
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DEFAULT_FOLDER = ROOT / "build" / "wasm"

# A Pyodide release fixes the versions of Emscripten and Python: see `info` in its lock file.
PYODIDE = "pyodide@0.29.5"
PYTHON = "3.13"
_PROGRAMS = ["emscripten=4.0.9", f"python={PYTHON}", "nodejs", "cmake", "ninja", "pip"]
_NANOBIND = "nanobind==3.1.0"
# For terminals, files, servers and the audit. Every other dependency is at hand for the routes.
_LEFT_OUT = "chardet click filelock numpy psutil rich starlette uvicorn".split()


def _requirements() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [
        each for each in project["dependencies"] if re.split(r"[^\w.-]", each)[0] not in _LEFT_OUT
    ]


class Toolchain:
    """Everything lives in one folder, and is fetched only if it is not there yet."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.programs = self.folder / "env"
        self.pyodide = self.folder / "node_modules" / "pyodide"
        self.stdlib = self.folder / "stdlib"
        self.libraries = self.folder / "libraries"
        self.package = self.folder / "package"  # keypeg, with the compiled core.
        self._build = self.folder / "core"
        self._headers = self.folder / "include"

    def run(self, program: str, *arguments: object) -> None:
        """Run one of the toolchain's programs. Its output is shown only if it fails."""
        path = f"{self.programs / 'bin'}{os.pathsep}{os.environ.get('PATH', '')}"
        done = subprocess.run(
            [program, *map(str, arguments)],
            env=os.environ | {"PATH": path, "PYTHONPATH": ""},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        if done.returncode:
            sys.exit(f"{done.stdout}\n{program} failed, with status {done.returncode}")

    def pip_install(self, *arguments: object) -> None:
        self.run("python", "-m", "pip", "install", "--no-compile", *arguments)

    def install(self) -> None:
        self._if_changed("programs", [PYODIDE, *_PROGRAMS, _NANOBIND], self._install_programs)
        self._if_changed("libraries", _requirements(), self._install_libraries)

    def _if_changed(self, name: str, pins: list[str], install: Callable[[], None]) -> None:
        stamp, wanted = self.folder / f"{name}.txt", "\n".join(pins)
        if not stamp.exists() or stamp.read_text() != wanted:
            stamp.unlink(missing_ok=True)
            install()
            stamp.write_text(wanted)

    def _install_libraries(self) -> None:
        shutil.rmtree(self.libraries, ignore_errors=True)
        pure_python = ["--platform", "any", "--only-binary", ":all:"]
        self.pip_install("--target", self.libraries, *pure_python, *_requirements())

    def _install_programs(self) -> None:
        conda = next(filter(None, map(shutil.which, ["micromamba", "mamba", "conda"])), None)
        if conda is None:
            sys.exit(
                "Building the site needs micromamba, mamba or conda on the PATH, to fetch "
                f"{', '.join(_PROGRAMS)} from conda-forge.\nInstall micromamba as described at "
                "https://mamba.readthedocs.io, and run this again."
            )
        print(f"Fetching the toolchain into {self.folder} (about 2 GB, once)", flush=True)
        for old in self.stdlib, self._headers, self._build:
            shutil.rmtree(old, ignore_errors=True)
        self.folder.mkdir(parents=True, exist_ok=True)
        action = "install" if (self.programs / "conda-meta").exists() else "create"
        channel = ["-c", "conda-forge", "--override-channels"]
        self.run(conda, action, "-y", "-p", self.programs, *channel, *_PROGRAMS)
        self.run("npm", "install", "--prefix", self.folder, "--no-package-lock", PYODIDE)
        self.pip_install(_NANOBIND)
        with zipfile.ZipFile(self.pyodide / "python_stdlib.zip") as archive:
            archive.extractall(self.stdlib)
        self._write_headers()

    def _write_headers(self) -> None:
        """Pyodide's npm package has no headers. They are CPython's, with Pyodide's settings."""
        shutil.copytree(self.programs / "include" / f"python{PYTHON}", self._headers)
        (module,) = self.stdlib.glob("_sysconfigdata*.py")
        settings = runpy.run_path(str(module))["build_time_vars"]
        (self._headers / "pyconfig.h").write_text(
            "".join(
                f"#define {name} {value}\n"
                for name, value in settings.items()
                if isinstance(value, int) and value and "_" in name
            )
        )

    def build_package(self) -> None:
        print("Compiling the core to WebAssembly", flush=True)
        packages = self.programs / "lib" / f"python{PYTHON}" / "site-packages"
        settings = {
            "CMAKE_BUILD_TYPE": "Release",
            "CMAKE_PROJECT_INCLUDE": Path(__file__).with_name("core.cmake"),
            "Python_EXECUTABLE": self.programs / "bin" / "python",
            "Python_INCLUDE_DIR": self._headers,
            "nanobind_DIR": packages / "nanobind" / "cmake",
        }
        defined = [f"-D{name}={value}" for name, value in settings.items()]
        self.run("emcmake", "cmake", "-G", "Ninja", "-S", ROOT, "-B", self._build, *defined)
        self.run("cmake", "--build", self._build, "--target", "_core")
        shutil.rmtree(self.package, ignore_errors=True)
        native = shutil.ignore_patterns("*.so", "__pycache__")
        shutil.copytree(ROOT / "src" / "keypeg", self.package / "keypeg", ignore=native)
        (core,) = self._build.glob("_core*.so")
        shutil.copy(core, self.package / "keypeg" / "_core.so")
