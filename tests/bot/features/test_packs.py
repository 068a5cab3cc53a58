"""Packs: reading them as people paste and spreadsheets save them, and playing through them."""

import csv
import io
from dataclasses import replace
from itertools import cycle, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fourten import parse_puzzle
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.request import Attachment
from fourten_bot.features.packs.reading import read_pack
from fourten_bot.features.race.jobs import PAUSE
from fourten_bot.records.packs import pack_slot
from fourten_bot.store.transaction import DAY, Transaction
from tests.bot.table import GROUP, solution

HANDS = ["2346", "0125", "1158"]
PUZZLES = list(map(parse_puzzle, HANDS))


@pytest.fixture
def admin(table):
    return table.seat("Admin", GROUP)


def attached(data):
    async def read():
        return data

    return Attachment(len(data), read)


async def saved(table, name="x"):
    pack = await Transaction(table.store).find(pack_slot(GROUP, name))
    return pack and list(pack.puzzles)


@pytest.mark.parametrize(
    "text",
    [
        "2346\n0125\n1158",
        "2346, 0125, 1158",
        "```\n2346\n0125\n1158\n```",
        "2346 0125 1158",
        "2 3 4 6; 0 1 2 5; 1 1 5 8",
        "\n2346\r\n\r\n125\r\n1158\r\n\r\n",
        "2346\r125\r1158",
        "1. 2346\n2. 0125\n3. 1158",
        "- 2,3,4,6\n- 0,1,2,5\n- 1,1,5,8",
        "２３４６\n０１２５\n１１５８",
        'Year 5\r\n,,\r\nNo.,Puzzle,Notes\r\n1,2346,"a, b"\r\n2,125\r\n3,1158,hard\r\n,,\r\n',
        "Maths club;2027\nPuzzle;Points\n2346;10\n125;10\n1158;24",
        "sep=;\nid;year;hand\n1001;2027;2346\n1002;2027;0125\n1003;2027;1158",
        "1001\t2346\n1002\t125\n1003\t1158",
        "Digit 1,Digit 2,Digit 3,Digit 4,Week\n2,3,4,6,1\n0,1,2,5,1\n1,1,5,8,2",
        "Number,A,B,C,D\n1,2,3,4,6\n2,0,1,2,5\n3,1,1,5,8",
        "1,2,3,4,6\n2,0,1,2,5\n3,1,1,5,8",
        "2;3;4;6;10\n0;1;2;5;10\n1;1;5;8;10",
        "2346,2027-03-01,Ann,4+6*(3-2)\n125,2027-03-02,Bob,0*1+2*5\n1158,2027-03-03,Cy,8/(1-1/5)",
        '"2,346"\n="0125"\n1158.0',
        "'2346|easy\n'0125|easy\n'1158|hard",
    ],
)
def test_every_layout_gives_the_same_puzzles(text):
    reading = read_pack(text)
    assert (reading.puzzles, reading.faults) == (PUZZLES, {})


@pytest.mark.parametrize(
    "text",
    [
        "1234 no +\n3 3 8 8 = 24\n25 50 75 100 3 6 = 952",
        "1234 no +, 3388 = 24; 25 50 75 100 3 6 = 952",
        "Numbers,Target,Banned\n1234,10,+\n3388,24,\n25 50 75 100 3 6,952,-",
        "1234,10,no +\n3388,24,\n25 50 75 100 3 6,952,",
    ],
)
def test_targets_and_bans_are_never_dropped(text):
    expected = ["1234 no +", "3388=24", "25 50 75 100 3 6 = 952"]
    assert read_pack(text).puzzles == list(map(parse_puzzle, expected))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Puzzle,Target number\n1234,24\n2346,12", ["1234=24", "2346=12"]),
        ("24 game\n3 3 8 8\n1234 no +\n1234 = 10", ["3388=24", "1234=24 no +", "1234"]),
        ("Target,24\n3388", ["3388=24"]),
        ("Make 24:\n3388\n1346", ["3388=24", "1346=24"]),
        ("Puzzle,Notes\n1234,make 24\n2346,without plus", ["1234=24", "2346 no +"]),
        ("N1,N2,N3,N4,N5,N6,Target\n25,50,75,100,3,6,952", ["25 50 75 100 3 6 = 952"]),
        ("25,50,75,100,3,6,952\n1,2,3,100,5,6,124", ["25 50 75 100 3 6=952", "1 2 3 100 5 6=124"]),
    ],
)
def test_a_target_is_found_wherever_it_is_stated(text, expected):
    assert read_pack(text).puzzles == list(map(parse_puzzle, expected))


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("x\n1234,12\n2346,15", "Columns left out: B."),
        ("x\nPuzzle,Total\n1234,12", "Columns left out: Total."),
        ("x\nWarm-up: 1234\n2346", "Line 1: Warm-up"),
        ("spring 2027\n2346", "one word"),
        ("year 5 2346, 1158", "one word"),
        ("my pack\n2346", "one word"),
        ("1234 2346 1158", "pack's name"),
        ("x 2346\n1158", "2 puzzles"),
    ],
)
async def test_nothing_is_left_out_or_added_in_silence(admin, text, told):
    assert told in (await admin.say(f"/pack add {text}")).text


@pytest.mark.parametrize("text", ["2346,1234\n1158,1991", "2,3,4,6,1\n0,1,2,5,3"])
def test_an_unclear_table_is_not_guessed_at(text):
    with pytest.raises(RefusalError) as refusal:
        read_pack(text)
    assert "which columns" in str(refusal.value.reply.parts[0])


@given(
    separator=st.sampled_from(",;\t"),
    quoting=st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
    title=st.booleans(),
    header=st.booleans(),
    numbered=st.booleans(),
    split=st.booleans(),
    note=st.sampled_from([None, "", "tricky, isn't it", "two\nlines", 'a "quote"; more']),
)
def test_any_mix_of_a_spreadsheets_habits(separator, quoting, title, header, numbered, split, note):
    def row(first, hand, last):
        return [first] * numbered + hand + [last] * (note is not None)

    rows = [["Spring term"], []] * title + [
        row("#", [*"abcd"] if split else ["Puzzle"], "Note")
    ] * header
    rows += [row(n, [*hand] if split else [int(hand)], note) for n, hand in enumerate(HANDS, 1)]
    file = io.StringIO()
    csv.writer(file, delimiter=separator, quoting=quoting).writerows(rows)
    assert read_pack(file.getvalue()).puzzles == PUZZLES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
async def test_a_file_in_each_encoding_that_spreadsheets_use(table, admin, encoding):
    data = "Défis\r\nPuzzle\r\n2346 no ÷\r\n125\r\n".encode(encoding)
    said = await admin.say("/pack add X", attachment=attached(data))
    assert await saved(table) == [parse_puzzle("2346 no /").id, PUZZLES[1].id]
    assert "headings: lines 1, 2" in said.text and "spreadsheets drop: line 4" in said.text


async def test_bad_lines_are_named_and_nothing_is_saved(table, admin):
    said = await admin.say("/pack add x\n2346\n\n1111\nhello\n12345\n1158")
    assert "Line 3: 1 1 1 1 = 10 has no solution.\nLine 4: hello is not" in said.text
    assert "Line 5" in said.text and await saved(table) is None
    many = await admin.say("/pack add x\n" + "1111\n" * 1000)
    assert "Also wrong: lines 6, 7" in many.text and len(many.text) < 600


@pytest.mark.parametrize(
    ("text", "data", "cause"),
    [
        ("x", b"PK\x03\x04\x14\x00\x06\x00\x08\x00\x81\x8d", "save it as CSV"),
        ("x", b"1234\n" * 1001, "at most 1,000"),
        ("x", b"1" * 500_001, "500 kB"),
        ("x", b"", "no puzzles"),
        ("year 5 club", b"1234", "only the name"),
        ("a:b", b"1234", "one word"),
    ],
    ids=range(6),
)
async def test_what_cannot_be_used_is_refused_with_the_cause(table, admin, text, data, cause):
    assert cause in (await admin.say(f"/pack add {text}", attachment=attached(data))).text
    assert "·" not in (await admin.say("/pack")).text


async def test_a_pack_is_never_overwritten_and_a_new_one_starts_at_its_first(table, admin):
    await admin.say("/pack add x\n" + "\n".join(islice(cycle(HANDS), 1000)))
    await admin.say("/puzzle pack x")
    assert "already" in (await admin.say("/pack add X 1234")).text
    assert "x · 1,000 puzzles" in (await admin.say("/pack list")).text
    assert "only x" in (await admin.say("/puzzle pack y")).text
    assert (
        "no packs"
        in (await table.seat("Ann", replace(GROUP, community="b")).say("/puzzle pack x")).text
    )
    await admin.say("/pack remove x")
    await admin.say("/pack add x 1991, 1234")
    assert "puzzle 1 of 2\n1 1 9 9" in (await admin.say("/puzzle pack x")).text


async def test_a_channel_goes_through_it_in_order_and_next_follows_it(table, admin):
    await admin.say(f"/pack add x {' '.join(HANDS)}")
    ann, alone = table.seat("Ann", GROUP, admin=False), table.seat("Bob")
    assert [(await admin.say("/puzzle pack X")).first.puzzle for _ in range(4)] == [
        *PUZZLES,
        PUZZLES[0],
    ]
    solved = await ann.say(f"/check {solution(PUZZLES[0])}")
    assert (await ann.press(solved.button("Next puzzle"))).first.puzzle == PUZZLES[1]

    solved = await alone.say(f"/check {solution(PUZZLES[0])}", puzzle=PUZZLES[0].id, via=GROUP)
    for puzzle in PUZZLES[1:]:
        assert (await alone.press(solved.button("Next puzzle"))).first.puzzle == puzzle
        solved = await alone.say(solution(puzzle))
    assert (await ann.say("/puzzle pack x")).first.puzzle == PUZZLES[2]


async def test_races_rematches_and_the_daily_each_take_it_in_order(table, admin):
    await admin.say(f"/pack add x {' '.join(HANDS)}")
    assert "no game or level" in (await admin.say("/race hard pack x")).text
    await admin.say("/race 2 rounds 5s pack x")
    posts = [post for _ in range(4) for post in await table.wait(PAUSE + 1)]
    await admin.press(posts[-1].button("Rematch"))
    assert [p.reply.puzzle for p in [*posts, *await table.wait()] if p.reply.puzzle] == PUZZLES
    await admin.say("/stop")
    await table.wait()

    await admin.say(f"/reveal {HANDS[2]}")
    assert "From the pack x" in (await admin.say("/daily setup 09:00 UTC pack x")).text
    for streak, puzzle in enumerate(PUZZLES, 1):
        assert (await table.wait(DAY * (streak > 1)))[0].reply.puzzle == puzzle
        assert f"streak {streak}" in (await admin.say(f"/check {solution(puzzle)}")).text
    await admin.say("/pack remove x")
    assert (await table.wait(DAY))[0].reply.puzzle not in PUZZLES


@pytest.mark.parametrize("separator", ",;\t ")
@pytest.mark.parametrize(("cells", "count"), [(["2346", "1158"], 2), (["1", "1", "5", "8"], 1)])
def test_a_row_saved_at_full_width_reads_as_a_short_one(separator, cells, count):
    """With a cost that grew quadratically, this would take hours."""
    assert len(read_pack(separator.join(cells) + separator * 400_000).puzzles) == count
