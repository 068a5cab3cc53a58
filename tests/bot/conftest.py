import pytest

from fourten_bot.store.redis import RedisStore
from fourten_bot.store.sqlite import SqliteStore
from tests.bot.table import Table


@pytest.fixture(params=["sqlite", "redis"])
async def connect(request, tmp_path):
    """Each call is another connection to one store, as another process would have."""
    url = request.getfixturevalue("redis_url") if request.param == "redis" else None
    stores = []

    def another(prefix="test:"):
        path = tmp_path / "store.sqlite3"
        stores.append(RedisStore(url, prefix) if url else SqliteStore(path, prefix))
        return stores[-1]

    yield another
    for store in stores:
        await store.close()


@pytest.fixture
async def table(tmp_path):
    """The game on SQLite, with a clock that the test turns.

    Whatever the test did, no key or record may name a player once they have sent /forgetme.
    The doctor must also know each record.
    """
    async with Table.on_sqlite(tmp_path) as table:
        yield table
        assert await table.records_unknown_to_doctor() == []
        assert await table.traces_after_erasure() == []
