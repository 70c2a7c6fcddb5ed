import pytest
from playwright.sync_api import expect

from phasekeeper.session import Store
from tests.players.phone import Phone, chromium


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "fights.db") as opened:
        yield opened


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def phones(browser):
    """Opens a page on a table, for a seat or a watcher. No script of any may fail."""
    opened = []

    def phone(table, seat=None, **device):
        opened.append(Phone(browser, table.link(seat), **device))
        expect(opened[-1]["#kept code"]).not_to_have_count(0)  # it has heard from the server
        return opened[-1].catch_up(table)

    yield phone
    for each in opened:
        each.context.close()
    assert [error for each in opened for error in each.errors] == []
