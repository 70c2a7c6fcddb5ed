import pytest

from phasekeeper.session import Store
from tests.players.phone import chromium


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "fights.db") as opened:
        yield opened


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser
