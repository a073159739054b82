"""Runs the published totals and a sample of the search's tests on the WebAssembly build.

.ci/wasm runs this in Pyodide, where conftest.py cannot be loaded.
"""

import sys
from types import ModuleType

import pytest

from keypeg import _core

SAMPLE = {
    "search/test_published.py": [],
    "core/test_search.py": [
        "test_forced_guesses_match_a_naive_solver",
        "test_vector_and_scalar_bounds_agree_on_parts_over_255",
        "test_threads_and_a_full_table_change_no_answer",
    ],
    "core/test_totals_and_slots.py": [
        "test_parts_and_their_sizes_match_the_naive_scorer",
        "test_a_whole_total_only_game_has_the_naive_total",
    ],
    "core/test_stops.py": [],
    "coach/test_puzzle.py": ["test_the_puzzles_of_a_week_are_the_same_everywhere"],
    "search/test_variants.py": [
        "test_every_way_of_listing_agrees",
        "test_hints_in_large_variants_are_legal_and_win",
    ],
}

# Those files import these for tests outside the sample. Any use of one fails.
for name in "numpy", "audit.test_audit_solver", "keypeg._candidates.cp_sat":
    sys.modules[name] = ModuleType(name)
sys.modules["audit.test_audit_solver"].Second = None


class Fixtures:
    @pytest.fixture(params=_core.instruction_sets())
    def instruction_set(self, request):
        return request.param

    def pytest_collection_finish(self):
        del sys.modules["numpy"]  # Or `pytest.approx` would use it.


assert sys.platform == "emscripten"
tests = [
    f"tests/{file}{test}"
    for file, names in SAMPLE.items()
    for test in [f"::{name}" for name in names] or [""]
]
options = """-q -o addopts= --noconftest --capture=sys --assert=plain
    -W ignore::pytest.PytestUnknownMarkWarning -p no:cacheprovider -p no:faulthandler"""
sys.dont_write_bytecode = True
sys.exit(pytest.main([*options.split(), *tests, *sys.argv[1:]], plugins=[Fixtures()]))
