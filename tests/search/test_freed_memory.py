"""A search gives the memory that it has freed back to the system."""

import platform
import subprocess
import sys

import pytest

# The blocks are small enough to come from the heap. Every hundredth is kept, so that glibc cannot
# give the rest back by itself.
PROGRAM = """
import mmap, time
from pathlib import Path
import keypeg
from keypeg._search.session import Session

def megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE >> 20

def wait_for_return():
    while megabytes() > held - 50 and not session.due():
        time.sleep(0.02)

session = Session(keypeg.Position(keypeg.Game(2, 2)), keypeg.Limit(30))
blocks = [b"x" * (50 << 10) for _ in range(2000)]
held = megabytes()
blocks = blocks[99::100]
print(held - megabytes())
session.run(wait_for_return)
print(held - megabytes())
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc has to be asked")
def test_freed_memory_goes_back_to_the_system_during_a_search():
    printed = subprocess.check_output([sys.executable, "-c", PROGRAM], text=True)
    before, after = map(int, printed.split())
    assert before < 50 <= after
