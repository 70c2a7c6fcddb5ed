"""A log is read a page at a time."""

import pytest

from phasekeeper.store.application import STREAMING_PAGE
from tests.store.rig import prepare, reopened


@pytest.mark.parametrize("entries", [STREAMING_PAGE, STREAMING_PAGE + 1])
def test_a_fight_is_read_whole_where_a_page_ends(location, entries):
    fight = prepare(location, entries)
    assert (fight.version, reopened(location)) == (entries, fight)
