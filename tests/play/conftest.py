from contextlib import closing

import pytest

from puzzlequest.store.database import Database


@pytest.fixture
def database(_own_folders):
    with closing(Database()) as opened:
        yield opened
