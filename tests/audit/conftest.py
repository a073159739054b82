import pytest
from audit.records import load, save, solved

import keypeg
from keypeg import Game


@pytest.fixture(scope="session")
def proof(tmp_path_factory):
    """Gives the records of a finished proof, to be changed at will."""
    made = {}

    def records(game="4x6", **goal):
        if (key := (game, *goal.items())) not in made:
            solved(path := tmp_path_factory.mktemp("proof") / "file", Game.parse(game), **goal)
            made[key] = path
        return load(made[key])

    return records


@pytest.fixture
def audited(tmp_path):
    return lambda records, **more: keypeg.audit(save(tmp_path / "forged", records), **more)
