"""What every store promises. Each test runs on SQLite and on a real Redis."""

import asyncio
from itertools import product
from random import Random

import pytest

from fourten_bot.store.base import Delete, Expire, Put, Rank, StoreError, Unrank
from fourten_bot.store.transaction import Record, Slot, Transaction, transact
from tests.support.waiting import eventually

AWKWARD = ["", "é😀\u202e", "a\0b", "'; DROP TABLE records;--", '"\\\n', "false", "1e3"]


@pytest.fixture
def store(connect):
    return connect()


async def test_records_come_back_exactly(store):
    keys = [f"k{at}" for at in range(len(AWKWARD))]
    assert await store.commit({}, list(map(Put, keys, AWKWARD)))
    assert await store.read([*keys, "absent"]) == [*AWKWARD, None]
    assert await store.commit(dict(zip(keys, AWKWARD, strict=True)), [Delete("k0")])
    assert await store.read(["k0"]) == [None]


@pytest.mark.parametrize("expected", [{"a": "stale"}, {"a": None}, {"a": "1", "absent": ""}])
async def test_a_stale_commit_writes_nothing(store, expected):
    await store.commit({}, [Put("a", "1")])
    assert not await store.commit(expected, [Put("a", "2"), Put("b", "2"), Rank("r", "m", 1)])
    assert await store.read(["a", "b"]) == ["1", None]
    assert await store.count("r") == 0


async def test_rankings_are_ordered_by_score_then_member(store):
    scores = {"c": 2, "a": 2, "z": -1.5, "é": 1_800_000_000.125}
    await store.commit({}, [Rank("r", member, score) for member, score in scores.items()])
    assert await store.ranked("r", 9) == [("z", -1.5), ("a", 2), ("c", 2), ("é", scores["é"])]
    assert await store.ranked("r", 2, start=1) == [("a", 2), ("c", 2)]
    assert await store.ranked("r", 9, up_to=1.9) == [("z", -1.5)]
    assert await store.ranked("r", 0) == []
    assert (await store.count("r"), await store.count("r", below=2)) == (4, 1)
    assert (await store.score("r", "z"), await store.score("r", "nobody")) == (-1.5, None)


async def test_scores_are_set_added_to_or_only_lowered(store):
    await store.commit({}, [Rank("r", member, 5) for member in "abcd"])
    changes = [Rank("r", "a", 2, "add"), Rank("r", "b", 9, "lower"), Rank("r", "c", 1, "lower")]
    await store.commit({}, [*changes, Unrank("r", "d"), Rank("r", "e", 3, "lower")])
    assert dict(await store.ranked("r", 9)) == {"a": 7, "b": 5, "c": 1, "e": 3}
    await store.commit({}, [Delete("r")])
    assert await store.ranked("r", 9) == []


async def test_appending_records_the_order_of_commits(store):
    for member in "cabc":
        await store.commit({}, [Rank("r", member, how="append")])
    assert await store.ranked("r", 9) == [("c", 0), ("a", 1), ("b", 2)]


async def test_commits_and_reads_made_together_each_stand_alone(store):
    commits = (store.commit({"a": None}, [Put("a", str(n)), Put(f"k{n}", "")]) for n in range(99))
    assert await asyncio.gather(*commits) == [True] + [False] * 98
    reads = (store.read(keys) for keys in (["k1", "a"], [], ["k0"]))
    assert await asyncio.gather(*reads) == [[None, "0"], [], [""]]


async def test_an_emptied_ranking_is_gone(store):
    await store.commit({}, [Rank("r", "a", 1), Unrank("r", "a")])
    assert await store.scan("") == []


async def test_records_and_rankings_expire(store):
    brief = [Put("a", "1", 0.05), Rank("r", "m", 1), Expire("r", 0.05)]
    await store.commit({}, [*brief, Put("kept", "1", 0.05), Expire("kept", None)])

    await eventually(lambda: store.scan(""), ["kept"])
    assert (await store.read(["a"]), await store.count("r")) == ([None], 0)
    assert await store.commit({"a": None}, [Rank("r", "n", 1)])
    assert await store.ranked("r", 9) == [("n", 1)]


async def test_a_scan_takes_its_prefix_literally(store):
    await store.commit({}, [Put(key, "") for key in ("a*:1", "ab:1", "a%:1", "a[b]:1", "A*:1")])
    assert await store.scan("a*") == ["a*:1"]
    assert await store.scan("a%") == ["a%:1"]
    assert await store.scan("a[b]") == ["a[b]:1"]


async def test_prefixes_keep_deployments_apart(connect):
    one, other = connect("one:"), connect("two:")
    await one.commit({}, [Put("a", "1")])
    assert (await other.read(["a"]), await other.scan("")) == ([None], [])


async def test_a_newer_format_is_refused(store):
    await store.check_format()
    await store.check_format()
    await store.commit({}, [Put("format", "999")])
    with pytest.raises(StoreError, match=r"format 999.*Upgrade"):
        await store.check_format()


class Counter(Record):
    value: int = 0


async def test_no_increment_is_lost_between_processes(connect):
    slot, stores = Slot("n", Counter, None), [connect() for _ in range(3)]

    async def increment(tx):
        tx.put(slot, Counter(value=(await tx.get(slot)).value + 1))
        tx.write(Rank("r", "total", 1, "add"))

    await asyncio.gather(*(transact(store, increment) for store in stores for _ in range(20)))
    assert await Transaction(stores[0]).get(slot) == Counter(value=60)
    assert await stores[0].score("r", "total") == 60


class Counters(Record):
    name: str = ""
    inner: Counter = Counter()


async def test_a_rewritten_record_keeps_fields_that_it_does_not_know(store):
    slot, tx = Slot("n", Counters, None), Transaction(store)
    await store.commit({}, [Put("n", '{"inner":{"value":1,"step":2},"later":[0,null],"off":0}')])
    record = await tx.get(slot)
    tx.put(slot, record.but(name="a", inner=record.inner.but(value=5)))
    await tx.commit()
    [text] = await store.read(["n"])
    assert text == '{"name":"a","inner":{"value":5,"step":2},"later":[0,null],"off":0}'


def test_a_misspelt_field_raises():
    with pytest.raises(TypeError, match="no field vaule"):
        Counter().but(vaule=5)


@pytest.mark.parametrize("steps", list(product(["put", "delete", "write"], repeat=2)), ids="-".join)
async def test_the_last_write_to_a_record_is_what_is_read_and_stored(store, steps):
    slot, tx = Slot("n", Counter, None), Transaction(store)
    await store.commit({}, [Put("n", '{"value":9}')])
    actions = {
        "put": lambda: tx.put(slot, Counter(value=1)),
        "delete": lambda: tx.delete(slot),
        "write": lambda: tx.write(Delete("n")),
    }
    for step in steps:
        actions[step]()
    expected = Counter(value=1) if steps[-1] == "put" else None
    assert await tx.find(slot) == expected
    assert await tx.commit() and await Transaction(store).find(slot) == expected


async def test_an_owners_keys_are_those_that_a_scan_finds(store):
    rng, owners = Random(17), ["p:a:1:", "p:a:11:", "c:a:@1:", "c:a:1:"]
    for _ in range(200):
        keys = [rng.choice(owners) + rng.choice(["x", ":x", "x:é"]) + str(n) for n in (1, 2)]
        seconds = rng.choice([None, 600])
        choices = [Put(keys[0], "{}", seconds), Rank(keys[1], "m"), Unrank(keys[1], "m")]
        choices += [Delete(rng.choice(keys)), Expire(rng.choice(keys), seconds)]
        await store.commit({}, rng.sample(choices, 2))
        for owner in owners:
            assert await store.keys_of(owner) == await store.scan(owner)
