"""Checks the keypeg that is installed for this Python, from an empty folder. It needs nothing else.

    python tools/check_install.py [--vector]

With --vector, a build that has only plain loops fails.
"""

from __future__ import annotations

import importlib.metadata
import json
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import urllib.request
from pathlib import Path
from typing import Any

KEYPEG = shutil.which("keypeg", path=sysconfig.get_path("scripts")) or "keypeg is not installed"


def answer(folder: str, line: str) -> Any:
    command = [KEYPEG, *line.split(), "--json"]
    return json.loads(
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE).stdout
    )


def check_licenses() -> None:
    files = importlib.metadata.files("keypeg") or []
    text = "".join(file.read_text("utf-8") for file in files if "licenses" in file.parts)
    assert "== nanobind ==" in text, (
        "the wheel lacks the licenses of the code that is built into it"
    )


def check_commands(folder: str) -> None:
    Path(folder, "x").touch()
    hint = answer(folder, "hint 1122=1b1w --seconds 60")
    assert (hint["total"], hint["proven"]) == (718, True), hint
    assert answer(folder, "hint 1122 1 ?")["rows"][0]["white"] is None  # `?` is no wildcard.
    solved = answer(folder, "solve -g 4x6 -o best.json")
    assert (solved["total"], solved["proven"]) == (5625, True), solved
    assert answer(folder, "verify best.json")["total"] == 5625
    answer(folder, "solve -g 3x5 --checkpoint proof")
    audited = answer(folder, "audit proof --recheck all")
    assert (audited["lower_bound"], audited["proven"]) == (451, True), audited
    wordle = answer(folder, "hint -g wordle crane=..y.g")
    assert 1 < wordle["remaining"] < 1000, wordle
    assert len(wordle["guess"]) == 5, wordle
    from_book = answer(folder, "hint -g 5x8 11234=1b1w")
    assert (from_book["total"], from_book["proven"]) == (25025, True), from_book


def check_page(folder: str) -> None:
    command = [KEYPEG, "serve", "--port", "0", "--no-browser"]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = re.findall(r"http://127\.0\.0\.1:[0-9]+", server.stdout.readline())[0]
            page = direct.open(address, timeout=30).read().decode()
            files = re.findall(r'(?:src|href)="([\w.]+\.(?:js|css|svg))"', page)
            assert "main.js" in files, page
            assert all(direct.open(f"{address}/{name}", timeout=30).read() for name in files)
            body, headers = b'{"text": "1122=1b1w"}', {"Content-Type": "application/json"}
            request = urllib.request.Request(f"{address}/api/hint", body, headers)
            assert json.load(direct.open(request, timeout=30))["remaining"] == 208
        finally:
            server.terminate()


if __name__ == "__main__":
    from keypeg import _core

    print("kernels:", *_core.instruction_sets())
    assert "--vector" not in sys.argv or _core.instruction_sets() != ["plain"]
    check_licenses()
    with tempfile.TemporaryDirectory() as empty:
        check_commands(empty)
        check_page(empty)
    print("keypeg gives peg and Wordle hints, solves 4x6, audits a proof, and serves its page")
