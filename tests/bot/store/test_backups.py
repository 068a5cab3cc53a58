"""Backup and restore, from either store into either."""

import math
import time

import pytest
import time_machine

from fourten_bot.store import backup_file
from fourten_bot.store.backup_file import BackupError
from fourten_bot.store.backups import back_up, restore
from fourten_bot.store.base import Entry, Expire, Put, Rank, StoreError

TEXTS = ["", "é😀\u2028", "a\0b", '"\\/\n', "false", '{"sha256":""}']
SCORES = {"": 0.1, "é": -1_800_000_000.1234567, "last": math.inf}
MANY = {f"m{at}": float(at) for at in range(1200)}
ENTRIES = [Entry(f"k{at}", str(at), None) for at in range(1200)]


async def contents(store):
    return {entry.key: entry async for entry in store.snapshot()}


def write(path, entries, age=0):
    with backup_file.writing(path, time.time() - age) as add:
        for entry in entries:
            add(entry)
    return path


async def test_everything_arrives_with_its_expiry(connect, target, tmp_path):
    source, path = connect(), tmp_path / "backup"
    await source.check_format()
    await connect("other:").commit({}, [Put("not ours", "")])
    writes = [Put(f"é {at}", text) for at, text in enumerate(TEXTS)]
    writes += [Rank("odd", *pair) for pair in SCORES.items()]
    writes += [Rank("long", *pair) for pair in MANY.items()]
    await source.commit({}, [*writes, Expire("long", 5000), Put("brief", "1", 900)])
    await target.check_format()  # a store that a bot has only opened is still empty

    assert await back_up(source, path) == 9
    assert await restore(target, path) == (9, 0, False)

    assert path.stat().st_mode & 0o777 == 0o600
    assert await target.scan("") == await source.scan("")
    assert await target.read([f"é {at}" for at in range(len(TEXTS))]) == TEXTS
    assert dict(await target.ranked("odd", 9)) == SCORES
    assert dict(await target.ranked("long", 9999)) == MANY
    kept = {key: entry.seconds for key, entry in (await contents(target)).items() if entry.seconds}
    assert kept == pytest.approx({"brief": 900, "long": 5000}, abs=100)
    await target.check_format()


async def test_time_on_the_shelf_counts(target, tmp_path):
    entries = [Entry("gone", "", 900), Entry("gone too", {"a": 1}, 900), Entry("kept", "", 5000)]
    assert await restore(target, write(tmp_path / "backup", entries, age=1000)) == (1, 2, False)
    found = await contents(target)
    assert found.keys() == {"format", "kept"}
    assert found["kept"].seconds == pytest.approx(4000, abs=100)


async def test_the_documented_example_restores(target, tmp_path, pytestconfig):
    manual = (pytestconfig.rootpath / "docs/backups.md").read_text(encoding="utf-8")
    path = tmp_path / "backup"
    path.write_bytes(manual.split("```jsonl\n")[1].split("```")[0].encode())
    with time_machine.travel(1_800_000_000):
        assert await restore(target, path) == (2, 0, False)


async def test_any_damage_is_refused_before_a_write(target, tmp_path):
    path = write(tmp_path / "backup", [Entry("a", "1", None), Entry("r", {"m": 1}, 900)])
    good = path.read_bytes()
    lines = good.splitlines(keepends=True)
    flipped = [good[:at] + bytes([good[at] ^ 1]) + good[at + 1 :] for at in range(len(good))]
    cut = [good[:at] for at in range(len(good))]
    for damaged in [*flipped, *cut, good + b"\n", good * 2, b"".join(lines[:1] + lines[2:])]:
        path.write_bytes(damaged)
        with pytest.raises(BackupError, match="damaged"):
            await restore(target, path)
    assert await target.scan("") == []


@pytest.mark.parametrize("version", ["VERSION", "FORMAT"])
async def test_a_newer_file_is_refused(target, tmp_path, monkeypatch, version):
    with monkeypatch.context() as patch:
        patch.setattr(backup_file, version, 99)
        path = write(tmp_path / "backup", ENTRIES[:1])
    with pytest.raises(BackupError, match=r"newer release.*Upgrade"):
        await restore(target, path)
    assert await target.scan("") == []


@pytest.mark.parametrize(
    ("held", "cause"), [(Rank("r", "m"), "not empty"), (Put("format", "99"), "format 99")]
)
async def test_a_store_in_use_is_left_alone(target, tmp_path, held, cause):
    await target.commit({}, [held])
    before = await contents(target)
    with pytest.raises((BackupError, StoreError), match=cause):
        await restore(target, write(tmp_path / "backup", ENTRIES))
    assert await contents(target) == before


async def test_a_restore_cut_short_is_refused_until_it_is_run_again(target, tmp_path, monkeypatch):
    commit = target.commit

    async def failing(expected, writes):
        if await target.read(["k0"]) != [None]:
            raise StoreError("The line went dead.")
        return await commit(expected, writes)

    with monkeypatch.context() as patch, pytest.raises(StoreError, match="dead"):
        patch.setattr(target, "commit", failing)
        await restore(target, write(tmp_path / "backup", ENTRIES))
    for use in (target.check_format(), back_up(target, tmp_path / "partial")):
        with pytest.raises(StoreError, match="only part of a backup"):
            await use

    await restore(target, write(tmp_path / "backup", ENTRIES[-1:]))
    await target.check_format()
    assert await target.scan("") == ["format", ENTRIES[-1].key]


@pytest.mark.parametrize(
    ("held", "cause"), [([], "nothing to back up"), ([Put("format", "99")], "Upgrade")]
)
async def test_a_failed_backup_keeps_the_earlier_file(target, tmp_path_factory, held, cause):
    path = write(tmp_path_factory.mktemp("backups") / "backup", ENTRIES[:1])
    before = path.read_bytes()
    await target.commit({}, held)
    with pytest.raises((BackupError, StoreError), match=cause):
        await back_up(target, path)
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], before)


async def test_only_a_backup_or_an_empty_file_is_replaced(target, tmp_path):
    await target.check_format()
    path = tmp_path / "notes.txt"
    for held in (b"buy milk\n", b"\n", b'{"format":1}\n', b"\xff\0"):
        path.write_bytes(held)
        with pytest.raises(BackupError, match="not a fourten backup"):
            await back_up(target, path)
        assert path.read_bytes() == held
    for held in (b"", b'{"fourten_backup":1,"format":1,"taken":1.0}\n["cut sho'):
        path.write_bytes(held)
        assert await back_up(target, path) == 0


async def test_what_a_bot_writes_just_by_running_does_not_stop_a_restore(target, tmp_path):
    ran = [Put(key, "{}") for key in ("health", "poller:telegram:1", "identifies:discord")]
    await target.commit({}, [*ran, Rank("servers:discord:1", "2"), Rank("bots:discord", "1")])
    await target.check_format()
    assert await restore(target, write(tmp_path / "backup", ENTRIES[:1])) == (1, 0, False)
    assert await target.scan("") == sorted([ENTRIES[0].key, "format"])


async def test_replacing_first_saves_what_was_there(target, tmp_path):
    saved, backup = tmp_path / "new folder" / "saved", write(tmp_path / "backup", ENTRIES[:1])
    await target.check_format()
    await target.commit({}, [Put("p:a:1:profile", "{}"), Rank("c:a:2:board", "1", 5)])
    before = await contents(target)
    with pytest.raises(BackupError, match="Cannot write"):
        await restore(target, backup, backup / "saved")
    assert await contents(target) == before

    assert await restore(target, backup, saved) == (1, 0, True)
    assert await target.keys_of("p:a:1:") == []
    with pytest.raises(BackupError, match="exists already"):
        await restore(target, saved, saved)
    await restore(target, saved, tmp_path / "again")
    assert await contents(target) == before
    assert await target.keys_of("p:a:1:") == ["p:a:1:profile"]
