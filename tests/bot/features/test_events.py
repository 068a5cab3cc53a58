"""Scheduled races. The table's clock starts on Monday 1 March 2027, at 12:00 UTC."""

import pytest

from fourten_bot.chat.messenger import LaterError
from fourten_bot.chat.reply import Role
from fourten_bot.store.transaction import DAY
from tests.bot.features.test_race_lobby import chat_app
from tests.bot.table import GROUP


@pytest.fixture
async def admin(table):
    admin = table.seat("Admin", GROUP, rights=chat_app)
    await admin.say("/settings zone Berlin")
    return admin


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("friday 18:00 5 rounds hard", "Friday 5 March at 18:00 Europe/Berlin. 5 rounds, 60 s a"),
        ("Fridays at 6pm, 3 rounds of 90s", "Every Friday at 18:00 Europe/Berlin, next on 5 March"),
        ("every fri 18.30 24", "18:30 Europe/Berlin, next on 5 March. 5 rounds, 60 s a round, 24"),
        ("weekly 10 rounds sat 9am", "Every Saturday at 09:00 Europe/Berlin, next on 6 March. 10"),
        ("monday 12:00", "Monday 8 March at 12:00"),
        ("monday 14:00", "Monday 1 March at 14:00"),
        ("9:00", "Tuesday 2 March at 09:00"),
        ("tomorrow noon easy", "Tuesday 2 March at 12:00"),
        ("add 2027-04-09 18:00 new york", "Friday 9 April at 18:00 America/New_York"),
        ("friday 18:00 utc+2 5 rounds countdown 2", "UTC+02:00. 5 rounds, 60 s a round, Countdown"),
        ("today 9am", "still to come"),
        ("friday", "Give a day and a time"),
        ("friday 5 rounds", "Give a day and a time"),
        ("5/3 18:00", "“5/3” could be 5 March or 3 May"),
        ("05/03/2027 18:00", "could be 5 March or 3 May"),
        ("friday 05/03/2027 18:00", "Friday 5 March at 18:00"),
        ("25/03/2027 18:00", "Thursday 25 March at 18:00"),
        ("18:00 03/25/2027", "Thursday 25 March at 18:00"),
        ("25.03.2027 18.30", "Thursday 25 March at 18:30"),
        ("25-3-27 6pm", "Thursday 25 March at 18:00"),
        ("25/03 18:00", "Thursday 25 March at 18:00"),
        ("2027/03/25 18:00", "Thursday 25 March at 18:00"),
        ("25 March 2027 18:00", "Thursday 25 March at 18:00"),
        ("5/5/2027 18:00", "Wednesday 5 May at 18:00"),
        ("25/13/2027 18:00", "Write a date like"),
        ("no + 18:00 friday", "18:00 Europe/Berlin. 5 rounds, 60 s a round, 4=10, no +"),
        ("2 large friday 18:00 Berlin", "Berlin. 5 rounds, 60 s a round, Countdown, 2 large"),
        ("5th March 18:00", "Friday 5 March at 18:00"),
        ("18:00 feb 12", "Saturday 12 February at 18:00"),
        ("2027-02-30 18:00", "Write a date like"),
        ("0001-01-01 18:00", "still to come"),
        ("next monday 2pm", "Monday 8 March at 14:00"),
        ("tonight at 7", "Monday 1 March at 19:00"),
        ("friday 3:30", "am or pm"),
        ("friday 03:30 3 rounds", "Friday 5 March at 03:30"),
        ("friday 4 am", "Friday 5 March at 04:00"),
        ("friday 2027-03-06 18:00", "is a Saturday"),
        ("mon-fri 18:00", "one day of the week"),
        ("friday 18:00 fast", "cannot read “fast”"),
        ("friday 18:00 pack none", "no packs here"),
    ],
)
async def test_options_as_people_type_them(admin, text, expected):
    assert expected in (await admin.say(f"/event {text}")).text


async def test_fields_are_read_as_text_is(admin):
    fields = {"when": "friday 18:00 weekly", "rounds": "3", "seconds": "45", "game": "24"}
    said = await admin.send(command="event", options=fields)
    assert "next on 5 March. 3 rounds, 45 s a round, 24" in said.text


async def test_with_no_zone_it_says_so_and_only_admins_may_schedule(table):
    assert "that is UTC" in (await table.seat("Admin", GROUP).say("/event friday 18:00")).text
    assert "Only an admin" in (await table.seat("Ann", GROUP, False).say("/event cancel 1")).text


async def test_a_weekly_event_reminds_starts_and_keeps_its_hour_as_the_clocks_change(table, admin):
    await admin.say("/event friday 18:00 weekly 1 round", role="7")
    for day, hour in [("03-05", 17), ("03-12", 17), ("03-19", 17), ("03-26", 17), ("04-02", 16)]:
        table = table.another()
        assert await table.wait(until=f"2027-{day}T{hour - 1}:44:59Z") == []
        [reminder] = await table.wait(1)
        assert "starts here in 15 min" in reminder.text
        assert await table.wait(899) == []
        [lobby] = await table.wait(1)
        assert all(Role("7", ping=True) in each.reply.parts for each in (reminder, lobby))
        assert "Joined: Ann" in (await table.seat("Ann", GROUP).press(lobby.button("Join"))).text
        assert "Round 1 of 1" in (await table.wait(60))[0].text
        assert "The race is over" in (await table.wait(61))[-1].text


@pytest.mark.parametrize("weekly", ["", "weekly"])
async def test_events_missed_through_downtime_are_skipped_with_one_word(table, admin, weekly):
    await admin.say(f"/event friday 18:00 {weekly}")
    [word] = await table.another().wait(20 * DAY)
    assert "missed the race of Friday 5 March, 18:00" in word.text
    assert ("next is on Friday 26 March" in word.text) == bool(weekly)
    assert ("No events" in (await admin.say("/event list")).text) != bool(weekly)


async def test_it_waits_a_little_for_another_race_and_for_the_platform(table, admin):
    await admin.say("/event 13:05 1 round")
    await admin.say("/race 1 round 400s")
    await table.wait(15)
    assert await table.wait(300) == []
    table.wall.faults[GROUP] = []
    await table.wait(101)
    table.wall.faults[GROUP] = [LaterError()]
    assert await table.wait(15) == []
    assert [each.text[:5] for each in await table.wait(5)] == ["Race!"]


async def test_list_and_cancel(table, admin):
    for day in ("friday", "tuesday"):
        await admin.say(f"/event {day} 18:00")
    assert "already" in (await admin.say("/event friday 18:00")).text
    listed = await admin.say("/event cancel")
    assert listed.text.startswith("Which one?") and "\n2) Tuesday 2 March" in listed.text
    assert "Event 2 is cancelled" in (await admin.press(listed.button("Cancel 2"))).text
    assert "Which one?" in (await admin.press(listed.button("Cancel 2"))).text
    assert "Event 1 is cancelled" in (await admin.say("/event cancel #1")).text
    assert await table.wait(10 * DAY) == []


async def test_a_clock_that_ran_ahead_loses_no_week(table, admin):
    await admin.say("/event friday 18:00 weekly")
    await table.wait(30 * DAY)
    await table.wait(-30 * DAY)
    assert "next on 5 March" in (await admin.say("/event")).text


async def test_events_rest_while_the_bot_is_out_and_go_with_their_channel(table, admin):
    await admin.say("/event friday 18:00 weekly")
    await table.engine.notify("left", GROUP)
    assert await table.wait(until="2027-03-05T17:00Z") == []
    await table.engine.notify("joined", GROUP)
    assert "Race!" in (await table.wait())[0].text
    await table.engine.notify("channel_deleted", GROUP)
    assert "No events" in (await admin.say("/event list")).text
