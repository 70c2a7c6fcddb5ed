"""A test that asks for `location` runs on both databases; on PostgreSQL only if .ci/run, or you, name a server."""

import os
from urllib.parse import urlsplit
from uuid import uuid4

import pytest

from phasekeeper.session import Store
from phasekeeper.store import postgres, sqlite


@pytest.fixture
def file(tmp_path):
    return tmp_path / "fights.db"


@pytest.fixture
def encoding():
    return "UTF8"


@pytest.fixture
def url(encoding):
    """A new, empty database on the test server."""
    server = os.environ.get("PHASEKEEPER_TEST_POSTGRES")
    if not server:
        pytest.skip("PHASEKEEPER_TEST_POSTGRES names no server")
    import psycopg

    name = f"test_{uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING {encoding}")
        yield urlsplit(server)._replace(path=f"/{name}").geturl()
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def pooled(url):
    """The same database, through PgBouncer."""
    pooler = os.environ.get("PHASEKEEPER_TEST_PGBOUNCER")
    if not pooler:
        pytest.skip("PHASEKEEPER_TEST_PGBOUNCER names no pooler")
    parts = urlsplit(url)
    return parts._replace(netloc=f"{parts.netloc.rpartition('@')[0]}@{pooler}").geturl()


@pytest.fixture(params=["file", "url"], ids=["sqlite", "postgres"])
def location(request):
    return str(request.getfixturevalue(request.param))


@pytest.fixture
def store(location):
    with Store(location) as opened:
        yield opened


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(sqlite, "LOCK_TIMEOUT", 0.1)
    monkeypatch.setattr(postgres, "LOCK_TIMEOUT", 0.1)
