import asyncio

import pytest

from fourten.games.choice import GameChoice
from fourten_bot.chat.messenger import LaterError
from fourten_bot.chat.request import Chat, Player, Rights
from fourten_bot.features.practice.dealing import deal
from fourten_bot.features.race.jobs import PAUSE
from fourten_bot.store.transaction import DAY
from tests.bot.table import GROUP, PLATFORM, Table, solution

BOB = Player(PLATFORM, "@bob", "Bob")


@pytest.fixture
def ann(table):
    return table.seat("Ann", GROUP, admin=False)


@pytest.fixture
def bob(table):
    return table.seat("Bob", GROUP, admin=False)


async def start(seat, options="1 round 100s", **fields):
    await seat.say(f"/race {options}", **fields)
    [round_] = await seat.table.wait()
    return round_


def answer(round_):
    return f"/check {solution(round_.reply.puzzle)}"


async def points(seat, text=""):
    rows = (await seat.say(f"/leaderboard {text}")).first.data["standings"]
    return {row["player"]: row["points"] for row in rows}


async def family():
    return Rights(hides_answers=False, relays=True)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", "5 rounds, 60 s a round, 4=10, getting harder"),
        ("1 round 120s", "1 round, 120 s"),
        ("10 rounds hard 24", "10 rounds, 60 s a round, 24, hard"),
        ("24 Hard, 2 min a round, 3", "3 rounds, 120 s a round, 24, hard"),
        ("10", "10 rounds, 60 s a round, 4=10"),
        ("four rounds 1m30s", "4 rounds, 90 s"),
        ("rounds 3", "3 rounds"),
        ("0 rounds", "1 to 20 rounds"),
        ("601s", "3 to 600 seconds"),
        ("3 4", "once each"),
        ("fast", "cannot read “fast”"),
    ],
)
async def test_options_in_any_order(ann, options, expected):
    assert expected in (await ann.say(f"/race {options}")).text


async def test_all_who_solve_in_time_score_once_and_speed_and_hints_count(table, ann, bob):
    round_ = await start(ann)
    cy, dee, eve = (table.seat(name, GROUP) for name in ("Cy", "Dee", "Eve"))
    other_rules = " ".join(map(str, round_.reply.puzzle.numbers)) + " any parentheses"
    await table.seat("Ann").say(f"/hint {other_rules}")
    await ann.say("/hint")
    await table.seat("Eve").say(f"/reveal {round_.reply.puzzle.text}")
    assert (await ann.say(answer(round_))).public == []
    await ann.say(answer(round_))
    await bob.say(answer(round_))
    assert "forfeit" in (await eve.say(answer(round_))).text
    await table.wait(50)
    assert "In so far: Ann, Bob" in round_.text and solution(round_.reply.puzzle) not in round_.text
    await cy.say(answer(round_))
    table.clock.now += 52
    assert "does not score" in (await dee.say(answer(round_))).text

    result, podium = await table.wait()
    assert solution(round_.reply.puzzle) in result.text and podium.reply.picture
    assert await points(ann) == {"Ann": 90, "Bob": 50, "Cy": 40}


async def test_places_go_by_the_platforms_time_and_then_by_commit(table, ann, bob):
    round_ = await start(ann)
    second = int(table.clock.now) + 10
    table.clock.now += 20
    await ann.say(answer(round_), sent_at=second + 1)
    await table.seat("Zed", GROUP).say(answer(round_), sent_at=second)
    await bob.say(answer(round_), sent_at=second)
    await table.wait(100)
    assert next(iter(await points(ann))) == "Zed"


async def test_an_answer_that_waited_through_downtime_scores_until_the_round_closes(
    table, ann, bob
):
    round_ = await start(ann)
    sent_at = table.clock.now + 5
    table.clock.now += 3600
    await ann.say(answer(round_), sent_at=sent_at)
    await table.seat("Cy", GROUP).say("/check 1+1", sent_at=sent_at)
    await table.another().wait()
    await bob.say(answer(round_), sent_at=sent_at)
    assert await points(ann) == {"Ann": 99}


async def test_the_clock_starts_when_the_round_is_delivered(table, ann, bob):
    table.wall.faults[GROUP] = [LaterError(30)]
    await ann.say("/race 1 round 10s")
    assert await table.wait() == []
    [round_] = await table.wait(30)
    await table.wait(9)
    assert "solved in 9.0 s" in (await ann.say(answer(round_))).text


async def test_in_the_open_the_first_correct_answer_closes_after_a_grace(table, ann, bob):
    assert "in the open" in (await ann.say("/race 2 rounds", rights=family)).text
    [round_] = await table.wait()
    assert "Reply to this message" in round_.text
    await bob.say("/check 1+1")
    assert await table.wait(10) == []
    await ann.say(answer(round_))
    assert await table.wait(2.9) == []
    await bob.say(answer(round_))
    [result] = await table.wait(2)
    assert "1) Ann +9" in result.text and "2) Bob +4" in result.text


async def test_a_player_who_joins_by_link_gets_rounds_keypads_and_results(table, ann):
    opening = await ann.say("/race 2 rounds 10s", rights=family)
    bob, inbox = table.seat("Bob"), Chat(PLATFORM, "@bob")
    await bob.press(opening.button("Play in private"), via=GROUP)
    for _ in range(2):
        await table.wait(PAUSE)
        round_ = table.wall.of(inbox)[-1]
        assert round_.button("Submit")
        assert "solved in" in (await bob.say(solution(round_.reply.puzzle))).text
        await table.wait(5)
    assert "1) Bob · 200 points" in table.wall.of(inbox)[-1].text


async def test_one_race_at_a_time_and_only_its_starter_or_an_admin_stops_it(table, ann, bob):
    round_ = await start(ann, "5 rounds")
    shown = await bob.say("/race")
    assert "already" in shown.text and shown.first.puzzle == round_.reply.puzzle
    assert "Only the player who started" in (await bob.say("/race stop")).text
    await bob.say(answer(round_))
    await table.seat("Admin", GROUP).say("/stop")
    _, podium = await table.wait()
    assert "stopped" in podium.text and "Bob · 100" in podium.text
    assert "5 rounds" in (await bob.press(podium.button("Rematch"))).text


async def test_it_stops_itself_when_nobody_plays(table, ann):
    await start(ann, "10 rounds 10s")
    texts = [each.text for _ in range(20) for each in await table.wait(11)]
    assert len(texts) == 4 and "Nobody was playing" in texts[-1]


async def test_a_lone_player_earns_nothing(table, ann):
    await ann.say(answer(await start(ann)))
    assert "takes two" in (await table.wait(101))[-1].text
    assert await points(ann) == {} and (await ann.say("/stats")).first.data["rating"] is None


async def race_of_two(table, first, second):
    round_ = await start(first)
    await first.say(answer(round_))
    await second.say(answer(round_))
    return (await table.wait(101))[-1]


async def test_rated_games_between_two_players_are_capped_each_day(table, ann, bob):
    async def rating_after_a_race():
        await race_of_two(table, ann, bob)
        return (await ann.say("/stats")).first.data["rating"]

    ratings = [await rating_after_a_race() for _ in range(6)]
    assert 1000 < ratings[0] < ratings[4] == ratings[5]
    await table.wait(DAY)
    assert await rating_after_a_race() > ratings[5]
    assert list(await points(ann, "rating")) == ["Ann", "Bob"]


async def test_boards_stay_in_their_community_and_turn_in_its_zone(table, ann, bob):
    await table.seat("Admin", GROUP).say("/settings zone Tokyo")
    await race_of_two(table, ann, bob)
    assert await points(table.seat("Ann", Chat(PLATFORM, GROUP.community, "other")))
    assert await points(table.seat("Ann", Chat(PLATFORM, "elsewhere"))) == {}
    await table.wait(until="2027-03-07T14:59Z")
    assert await points(ann)
    await table.wait(120)
    assert await points(ann) == {}
    assert await points(ann, "month") == await points(ann, "all") == {"Ann": 100, "Bob": 50}


async def test_admins_remove_a_player_and_reset_a_board(table, ann, bob):
    admin = table.seat("Admin", GROUP)
    await race_of_two(table, ann, bob)
    await admin.say("/settings remove", other=BOB)
    for board in ("week", "all", "rating"):
        assert list(await points(ann, board)) == ["Ann"]
    await admin.say("/settings reset race week")
    assert (await points(ann), await points(ann, "all")) == ({}, {"Ann": 100})
    await admin.say("/settings reset rating")
    assert await points(ann, "rating") == {} and "Rating" not in (await ann.say("/stats")).text


async def test_a_duel(table, ann, bob):
    cy = table.seat("Cy", GROUP)
    challenge = await ann.say("/duel best of three", other=BOB)
    assert "is for Bob" in (await cy.press(challenge.button("Accept"))).text
    await bob.press(challenge.button("Accept"))
    for winner, loser in [(bob, ann), (ann, bob), (bob, ann)]:
        [round_] = await table.wait(PAUSE)
        assert "does not score for you" in (await cy.say(answer(round_))).text
        await winner.say(answer(round_))
        assert "does not score" in (await loser.say(answer(round_))).text
        posts = await table.wait()
    assert "1) Bob · 2 rounds\n2) Ann · 1 round" in posts[-1].text
    assert list(await points(ann, "rating")) == ["Bob", "Ann"]
    assert "is for its players" in (await cy.press(posts[-1].button("Rematch"))).text
    assert "Ann challenges Bob" in (await ann.press(posts[-1].button("Rematch"))).text


async def test_a_challenge_can_be_declined_or_lapse(table, ann, bob):
    await ann.say("/duel", other=BOB)
    assert "declined" in (await bob.say("/duel decline")).text
    challenge = await ann.say("/duel 5", other=BOB)
    assert "lapsed" in (await table.wait(121))[0].text
    assert "no longer open" in (await bob.press(challenge.button("Accept"))).text
    assert "yourself" in (await bob.say("/duel", other=BOB)).text


async def test_an_acceptance_that_was_queued_is_read_before_the_challenge_lapses(table, ann, bob):
    await ann.say("/duel", other=BOB)
    sent_at = table.clock.now + 5

    async def catch_up():
        await bob.say("/duel accept", sent_at=sent_at)

    table.wall.catch_up = catch_up
    assert "Duel, round 1" in (await table.wait(121))[0].text


async def test_200_players_answer_at_once_through_two_engines(connect):
    one = Table(connect())
    two = one.another(connect())
    round_ = await start(one.seat("Host", GROUP))
    sent_at = one.clock.now
    sends = [
        table.seat(f"P{at}", GROUP).say(answer(round_), sent_at=sent_at, update=f"u{at}")
        for at in range(200)
        for table in (one, two)
    ]
    assert sum(bool(said.replies) for said in await asyncio.gather(*sends)) == 200
    one.clock.now += 101
    await asyncio.gather(one.wait(), two.wait())

    seat, scored = one.seat("P199", GROUP), {}
    for page in range(1, 22):
        scored |= await points(seat, str(page))
    assert sorted(scored.values()) == [50] * 199 + [100] and len(one.wall.sent) == 3
    assert "P199 is number 2 of 200" in (await seat.say("/leaderboard")).text


async def test_joining_one_race_does_not_capture_the_private_chat_for_the_next(table, ann):
    opening, bob = await ann.say("/race 1 round 5s", rights=family), table.seat("Bob")
    await bob.press(opening.button("Play in private"), via=GROUP)
    await table.wait()
    await table.wait(60)
    await start(ann, rights=family)
    await bob.say("1991")
    assert (await bob.say("/hint")).text.startswith("1 1 9 9")


@pytest.mark.parametrize(("stopper", "rated"), [("Ann", []), ("Admin", ["Ann", "Bob"])])
async def test_stopping_while_ahead_wins_no_rating(table, ann, bob, stopper, rated):
    await ann.say("/duel", other=BOB)
    await bob.say("/duel accept")
    await ann.say(answer((await table.wait())[0]))
    await table.wait()
    await table.seat(stopper, GROUP).say("/stop")
    await table.wait()
    assert list(await points(ann, "rating")) == rated


async def test_a_player_who_is_blocked_after_joining_by_link_does_not_score(table, ann):
    opening, bob = await ann.say("/race 1 round", rights=family), table.seat("Bob")
    await bob.press(opening.button("Play in private"), via=GROUP)
    await table.wait()
    round_ = table.wall.of(GROUP)[-1]
    await table.seat("Admin", GROUP).say("/settings block", other=BOB)
    assert "Round 1" not in (await bob.say(answer(round_))).text
    await ann.say(answer(round_))
    await table.wait(61)
    podium = table.wall.of(GROUP)[-1]
    assert "Ann" in podium.text and "Bob" not in podium.text and await points(ann) == {}


@pytest.mark.parametrize("reread", ["", "/hints", "/hint count"])
async def test_an_earlier_hint_counts_in_a_round_only_if_it_is_read_again(table, ann, reread):
    await ann.say("/race 1 round")
    rng = table.engine.rng.getstate()
    puzzle = await deal(
        table.engine.features, GameChoice(), "easy", table.engine.rng, table.clock.now, ()
    )
    table.engine.rng.setstate(rng)
    await ann.say(f"/hint {puzzle}")
    [round_] = await table.wait(1)
    assert round_.reply.puzzle == puzzle
    if reread:
        await ann.say(reread)
    line = (await ann.say(answer(round_))).text.splitlines()[-1]
    assert line == f"Round 1: solved in 0.0 s with {'1 hint' if reread else 'no hints'}."
