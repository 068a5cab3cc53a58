from itertools import pairwise
from types import SimpleNamespace

import pytest

import fourten
from fourten_bot.app import FEATURES
from fourten_bot.platforms.telegram import pacing
from fourten_bot.platforms.telegram.rendering import POPUP_LENGTH, Renderer
from tests.support.waiting import until

LADDER = [hint.text for hint in fourten.coach("1991").hints]


@pytest.fixture
async def ann(telegram_server, serving, monkeypatch):
    monkeypatch.setattr(pacing, "_SPACING", 0.05)
    async with serving(telegram_server):
        yield telegram_server.user("Ann")


async def test_each_kind_of_chat_has_its_own_menu(telegram_server, ann):
    private, group, admins = (
        {each["command"] for each in telegram_server.commands[scope]}
        for scope in ("default", "all_group_chats", "all_chat_administrators")
    )
    assert {"puzzle", "hint", "check", "help"} <= private & group
    assert group - private == {"duel", "leaderboard"}
    assert admins - group == {"settings", "event", "pack", "export"}
    assert {"reveal", "keypad", "forgetme"} <= private - group


async def test_a_group_that_adds_the_bot_is_greeted_once(telegram_server, ann):
    group = telegram_server.group("Family")
    group.bot_status = "left"
    telegram_server.set_bot_status(group, "member")
    telegram_server.redeliver()
    telegram_server.set_bot_status(group, "administrator")
    await ann.ask("/puzzle 1991", group)
    await ann.ask("/hint", group)
    await until(lambda: len(group.bot_messages) >= 3, "the replies")
    assert [m.text[:6] for m in group.bot_messages].count("Hello!") == 1


async def test_a_caption_is_read_and_a_bare_photo_is_asked_for_the_digits(telegram_server, ann):
    assert LADDER[0] in (await ann.ask("stuck on 1991", photo=True)).text
    for caption in ("", "help"):
        assert "cannot read pictures" in (await ann.ask(caption, photo=True)).text
    group = telegram_server.group("Club", bot_admin=True)
    ann.say("", group, photo=True)
    assert "Make 10" in (await ann.ask("/puzzle 1991", group)).text


async def test_a_mistyped_command_is_left_alone_in_a_group_unless_it_names_the_bot(
    telegram_server, ann
):
    assert "Did you mean /hint?" in (await ann.ask("/hnit")).text
    group = telegram_server.group("Club", bot_admin=True)
    ann.say("/hnit", group)
    assert "Did you mean /race" in (await ann.ask("/rcae@fourten_bot", group)).text


async def test_a_reply_answers_that_puzzle_in_privacy_mode(telegram_server, ann):
    group = telegram_server.group("Family")
    first = await ann.ask("/puzzle@fourten_bot 1991", group)
    assert "reply to this message" in first.text
    await ann.ask("/puzzle@fourten_bot 1234", group)
    assert "1 1 9 9 = 10\nNot yet" in (await ann.reply(first, "1+2+3+4")).text
    assert (await ann.reply(first, "9*(1+1/9)")).text == "Ann solved 1 1 9 9 = 10 with no hints."


@pytest.mark.parametrize("text", ["/check 9*(1+1/9)", "9*(1+1/9)", "9+9+1+1"])
async def test_an_admin_bot_deletes_a_typed_answer(telegram_server, ann, text):
    group = telegram_server.group("Club", bot_admin=True)
    await ann.ask("/puzzle 1991", group)
    chatter, typed = ann.say("good luck 2 all", group), ann.say(text, group)
    reply = await group.next_message()
    assert typed.deleted and not chatter.deleted and reply.reply_to is None


async def test_replies_and_announcements_keep_to_their_topic(telegram_server, ann):
    topic = telegram_server.topic(telegram_server.group("Forum", forum=True))
    posted = await ann.ask("/puzzle@fourten_bot 1991", topic)
    await ann.follow((await ann.press(posted, "Answer")).url)
    await ann.ask("9*(1+1/9)")
    await until(lambda: "Ann solved" in topic.bot_messages[-1].text, "the announcement")


async def test_a_typed_reveal_in_a_group_only_offers_a_link(telegram_server, ann):
    offer = await ann.ask("/reveal@fourten_bot 1991", telegram_server.group("Family"))
    assert "1/9" not in offer.text
    assert "Give up and see" in (await ann.follow((await ann.press(offer, "Give up")).url)).text


async def test_a_redelivery_changes_nothing(telegram_server, ann):
    await ann.ask("/hint 1991")
    telegram_server.redeliver()
    assert LADDER[1] in (await ann.ask("/hint")).text


async def test_an_edit_counts_in_private_and_not_in_a_group(telegram_server, ann):
    group = telegram_server.group("Club", bot_admin=True)
    await ann.ask("/puzzle 1991", group)
    ann.edit(ann.say("hello", group), "9*(1+1/9)")
    await ann.ask("1991")
    message = ann.say("9*(1-1/9)")
    await ann.private.next_message()
    ann.edit(message, "9*(1+1/9)")
    assert "Correct! Solved" in (await ann.private.next_message()).text
    assert len(group.bot_messages) == 1


async def test_a_name_is_text(telegram_server, ann):
    group, rogue = telegram_server.group("Family"), telegram_server.user("<b>@all</b> & co")
    news = await rogue.reply(await ann.ask("/puzzle@fourten_bot 1234", group), "1+2+3+4")
    assert news.text.replace("\u2060", "").startswith("<b>@all</b> & co solved")
    assert "@all" not in news.text


async def test_a_429_and_a_5xx_are_retried(telegram_server, ann):
    telegram_server.fail("sendMessage", 429, retry_after=1)
    assert LADDER[0] in (await ann.ask("/hint 1991")).text
    telegram_server.fail("sendMessage", 502)
    assert LADDER[1] in (await ann.ask("/hint")).text


async def test_where_pictures_are_refused_the_text_does_the_job(telegram_server, ann):
    telegram_server.fail("sendPhoto", 400)
    posted = await ann.ask("1991")
    assert not posted.media and "Make 10" in posted.text


async def test_a_toggle_redraws_the_card(ann):
    posted = await ann.ask("1234")
    before = posted.media.data
    await ann.press(posted, "Bans")
    await until(lambda: posted.edits, "the bans")
    await ann.press(posted, "Ban ×")
    await until(lambda: "no ×" in posted.text, "the edit")
    assert posted.media.data != before


async def test_fast_taps_are_merged_into_paced_edits(telegram_server, ann, monkeypatch):
    monkeypatch.undo()
    board = await ann.ask("/keypad 1234")
    for key in "0+1+2+3":
        await ann.press_data(board, f"fourten:key:1-2-3-4t10p1:{key}")
    await until(lambda: board.text.endswith("1+2+3+4  = 10"), "the last tap")
    sends = [c for c in telegram_server.calls if c.method in ("sendMessage", "editMessageText")]
    assert len(sends) < 8
    assert all(later.time - earlier.time > 0.5 for earlier, later in pairwise(sends))
    await ann.press(board, "Submit")
    await until(lambda: "Correct" in board.text, "the verdict")


async def test_inline_mode_shares_a_puzzle_with_a_button_to_play(telegram_server, ann):
    answer = await ann.inline("1991")
    assert answer["is_personal"]
    shared = ann.share(answer["results"][0], telegram_server.group("Elsewhere"))
    assert (
        "Make 10 from 1, 1, 9 and 9"
        in (await ann.follow((await ann.press(shared, "Play")).url)).text
    )
    assert len((await ann.inline(""))["results"]) == 4
    assert (await ann.inline("199"))["results"] == []


@pytest.mark.parametrize(
    ("puzzle", "attempt"),
    [
        ("1991", "(9+1)/9*9"),
        ("996 997 998 999 = -2 no + * / one pair", "996-998"),
        ("100 998 999 999 = -1098 no * / one pair", "100-999-998"),
        ("100 100 101 999 = 9999 no + - * one pair", "1"),
    ],
)
async def test_every_hint_fits_a_pop_up_whole(table, puzzle, attempt):
    renderer, seat = Renderer(FEATURES, SimpleNamespace(), "a" * 20), table.seat("Ann")
    await seat.say(f"/puzzle {puzzle}")
    await seat.say(f"/check {attempt}")
    for _ in range(10):
        text = renderer.popup((await seat.say("/hint")).first)
        assert len(text) <= POPUP_LENGTH and not text.endswith("…")


async def test_one_players_flood_does_not_fill_a_groups_queue(telegram_server, ann, monkeypatch):
    monkeypatch.undo()
    group = telegram_server.group("Family")
    for _ in range(40):
        ann.say("/hint@fourten_bot 1991", group)
    await group.next_message()
    telegram_server.user("Bob").say("/hint@fourten_bot 1234", group)
    await until(lambda: "1 2 3 4" in group.bot_messages[-1].text, "Bob's reply")
    assert len(group.bot_messages) < 15


async def test_the_abacus_is_an_animation(telegram_server, ann):
    shown = await ann.ask("/abacus 478+256")
    assert "= 734" in shown.text and shown.media.data.startswith(b"GIF89a")
    assert telegram_server.calls_to("sendAnimation")


async def test_a_link_runs_only_commands_that_cost_nothing(ann):
    await ann.ask("/hint 1991")
    for command in ("erase", "forgetme", "hint", "reveal", "check"):
        said = await ann.ask(f"/start f10_{command}_1-1-9-9t10p1_yes_")
        assert said.text.startswith("Stuck on a 4=10 puzzle?")
    assert LADDER[1] in (await ann.ask("/hint")).text
    assert "Solved with 2 hints" in (await ann.ask("9*(1+1/9)")).text
