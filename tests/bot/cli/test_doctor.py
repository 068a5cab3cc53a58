"""What the doctor makes of real stores."""

import pytest

from fourten_bot.doctor import examine
from fourten_bot.settings import Settings
from fourten_bot.store import store_for
from fourten_bot.store.base import Put
from tests.support.redis_server import RedisServer


async def worries(**settings):
    """The state of each topic of the store that is not ok."""
    findings = await examine(Settings(_env_file=None, **settings))
    return {
        topic: state
        for state, topic, _ in findings
        if state != "ok" and topic not in ("settings", "discord", "telegram")
    }


@pytest.mark.parametrize(
    ("args", "expected"),
    [
        ("", {}),
        ("--appendonly no", {"persistence": "problem"}),
        ("--appendfsync no", {"persistence": "note"}),
        ("--maxmemory-policy volatile-lru", {"eviction": "problem"}),
        ("--maxmemory 1", {"store": "problem"}),
        ("--user default on nopass ~* +@all -@scripting", {"store": "problem"}),
        ("--user default on nopass ~* +@all -config", {}),
        ("--user default on nopass ~* +@all -config --appendonly no", {"persistence": "problem"}),
        ("--user default on nopass ~* +@all -info --appendonly no", {"persistence": "problem"}),
        (
            "--user default on nopass ~* +@all -config -info",
            {"persistence": "note", "eviction": "note"},
        ),
    ],
)
async def test_redis_is_judged_and_left_as_it_was(tmp_path, args, expected):
    with RedisServer(tmp_path, append_only=True, args=args.split()) as server:
        assert await worries(redis_url=server.url) == expected
        with server.client() as client:
            assert client.dbsize() == 0


@pytest.mark.parametrize(
    ("format_", "expected"),
    [("1", {}), ("99", {"format": "problem"}), ("restoring a", {"format": "problem"})],
)
async def test_an_sqlite_file_is_judged_and_left_as_it_was(tmp_path, format_, expected):
    store = store_for(Settings(_env_file=None, data_dir=tmp_path))
    await store.commit({}, [Put("format", format_)])
    await store.close()
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert await worries(data_dir=tmp_path) == expected
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


async def test_a_damaged_file_or_a_file_for_a_folder_is_a_problem(tmp_path):
    path = tmp_path / "fourten.sqlite3"
    path.write_text("Not a database. " * 100)
    assert await worries(data_dir=tmp_path) == {"store": "problem"}
    assert await worries(data_dir=path / "data") == {"store": "problem"}
