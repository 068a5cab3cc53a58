"""The loopback Telegram against the real python-telegram-bot."""

import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as WebServer
from telegram import (
    Bot,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    InlineQueryResultArticle,
    InputMediaPhoto,
    InputTextMessageContent,
    error,
)

from tests.support.reference import reference
from tests.support.waiting import bounded, until

pytestmark = pytest.mark.filterwarnings("ignore::telegram.warnings.PTBDeprecationWarning")


def keyboard(data="hint"):
    return InlineKeyboardMarkup([[InlineKeyboardButton("Hint", callback_data=data)]])


@pytest.fixture
async def bot(telegram_server):
    async with Bot(telegram_server.token, base_url=f"{telegram_server.url}/bot") as bot:
        yield bot


async def test_privacy_mode_passes_addressed_commands_and_replies(telegram_server, bot):
    ann, forum = telegram_server.user("Ann"), telegram_server.group(forum=True)
    topic = telegram_server.topic(forum)
    await bot.send_message(forum.id, "1991", message_thread_id=topic.id, reply_markup=keyboard())
    for text in ("hello", "/hint", "/hint@other_bot", "/hint@fourten_bot"):
        ann.say(text, topic)
    ann.say("9+1", reply_to=await topic.next_message())
    command, reply = await bot.get_updates()
    assert command.message.text == "/hint@fourten_bot"
    assert command.message.reply_to_message.forum_topic_created
    assert reply.message.reply_to_message.reply_markup == keyboard()
    assert not await bot.get_updates(offset=reply.update_id + 1)
    telegram_server.redeliver()
    assert await bot.get_updates(offset=reply.update_id + 1) == (reply,)


async def test_html_is_stored_as_plain_text(telegram_server, bot):
    group = telegram_server.group()
    await bot.send_message(group.id, " 🎉 &lt;b&gt; <code>2*3</code>\n", parse_mode="HTML")
    message = await group.next_message()
    assert (message.text, message.marked("code")) == ("🎉 <b> 2*3", ["2*3"])
    for bad in ("1 < 2", "<b>x", "<b><i>x</b></i>", "<br>", "<span>x</span>", " ", "x" * 4097):
        with pytest.raises(error.BadRequest):
            await bot.send_message(group.id, bad, parse_mode="HTML")
    with pytest.raises(error.BadRequest, match="Button_data_invalid"):
        await bot.send_message(group.id, "x", reply_markup=keyboard("é" * 33))


async def test_buttons_deep_links_and_inline_mode(telegram_server, bot):
    ann, group = telegram_server.user("Ann"), telegram_server.group()
    asking = asyncio.create_task(ann.inline("1991"))
    (update,) = await bot.get_updates(timeout=5)
    body = InputTextMessageContent("1 9 9 1")
    await update.inline_query.answer([InlineQueryResultArticle("a", "Play", body, keyboard())])
    shared = ann.share((await asking)["results"][0], group)

    pressing = asyncio.create_task(ann.press(shared, "Hint"))
    (update,) = await bot.get_updates(update.update_id + 1, timeout=5)
    await update.callback_query.edit_message_text("Playing")
    for refused in ({"text": "x" * 201}, {"url": f"{bot.link}?start=1+1"}):
        with pytest.raises(error.BadRequest):
            await update.callback_query.answer(**refused)
    await update.callback_query.answer(url=f"{bot.link}?start=p1991")
    assert shared.text == "Playing"

    with pytest.raises(error.Forbidden):
        await bot.send_message(ann.id, "Hello")
    following = asyncio.create_task(ann.follow((await pressing).url))
    (update,) = await bot.get_updates(update.update_id + 1, timeout=5)
    await update.message.reply_text(update.message.text)
    assert (await following).text == "/start p1991"


async def test_pictures_and_edits(telegram_server, bot):
    group = telegram_server.group()
    sent = await bot.send_photo(group.id, b"first", "1991")
    await bot.send_photo(group.id, sent.photo[-1].file_id)
    await bot.send_animation(group.id, b"moving")
    with pytest.raises(error.BadRequest, match="not modified"):
        await sent.edit_caption("1991")
    with pytest.raises(error.BadRequest, match="no text"):
        await sent.edit_text("1991")
    await sent.edit_media(InputMediaPhoto(b"second", "1234"))
    await sent.edit_reply_markup(keyboard())
    assert [m.media.data for m in group.messages] == [b"second", b"first", b"moving"]
    assert (group.messages[0].text, group.messages[0].labels) == ("1234", ["Hint"])


async def test_rights_migration_and_kicks(telegram_server, bot):
    ann = telegram_server.user("Ann")
    old = telegram_server.group(admins=[ann], basic=True)
    new = telegram_server.migrate(old)
    with pytest.raises(error.ChatMigrated, match=str(new.id)):
        await bot.send_message(old.id, "x")
    said = ann.say("/daily@fourten_bot", new, anonymous=True)
    assert (await bot.get_updates())[-1].message.sender_chat.id == new.id
    with pytest.raises(error.BadRequest, match="can't be deleted"):
        await bot.delete_message(new.id, said.id)
    telegram_server.set_bot_status(new, "administrator")
    assert await bot.delete_message(new.id, said.id) and said.deleted
    assert (await bot.get_chat_member(new.id, ann.id)).status == "administrator"
    assert (await bot.get_chat_administrators(new.id))[-1].user.id == bot.id
    ann.say("news", channel := telegram_server.channel(admins=[ann]))
    assert len(await bot.get_updates()) == 1  # the same offset, and so soon
    assert (await bot.get_updates(1))[-1].channel_post.text == "news"
    assert (await bot.get_chat(channel.id)).type == "channel"
    telegram_server.kick_bot(new)
    with pytest.raises(error.Forbidden, match="kicked"):
        await bot.send_message(new.id, "x")


async def test_faults_a_second_poller_and_a_wrong_token(telegram_server, bot):
    group = telegram_server.group()
    telegram_server.fail("sendMessage", 429, retry_after=7)
    telegram_server.fail("sendMessage", 502)
    telegram_server.hang("sendMessage", applied=True)
    for expected in (error.RetryAfter, error.NetworkError, error.TimedOut):
        with pytest.raises(expected):
            await bot.send_message(group.id, "x", read_timeout=0.5)
    assert [call.status for call in telegram_server.calls_to("sendMessage")] == [429, 502, None]
    assert len(group.messages) == 1

    first = asyncio.create_task(bot.get_updates(timeout=10))
    await until(lambda: telegram_server.calls_to("getUpdates"))
    async with Bot(telegram_server.token, base_url=f"{telegram_server.url}/bot") as rival:
        await rival.get_updates()
    with pytest.raises(error.Conflict):
        await first
    with pytest.raises(error.InvalidToken):
        async with Bot("1:wrong", base_url=f"{telegram_server.url}/bot"):
            pass


async def test_a_webhook_gets_updates_with_its_secret(telegram_server, bot):
    received = asyncio.Queue()

    async def hook(request):
        secret = request.headers["X-Telegram-Bot-Api-Secret-Token"]
        received.put_nowait((secret, (await request.json())["message"]["text"]))
        return web.Response()

    app = web.Application()
    app.router.add_post("/", hook)
    async with WebServer(app) as listener:
        await bot.set_webhook(str(listener.make_url("/")), secret_token="123")
        telegram_server.user("Ann").say("hello")
        assert await bounded(received.get(), "the update") == ("123", "hello")


async def test_the_schema_check_can_fail(telegram_server, bot):
    reference("telegram/api.json")
    markup = {"inline_keyboard": [[{"text": 1, "callback_data": "x"}]]}
    extra = {"colour": "red", "reply_markup": markup}
    await bot.send_message(telegram_server.group().id, "x", api_kwargs=extra)
    with pytest.raises(AssertionError, match=r"(?s)colour: unknown field.*text: 1 is not String"):
        telegram_server.assert_no_violations()
    telegram_server.violations.clear()
    problems = telegram_server.schema.problems
    assert problems("sendMessage", {"chat_id": "1"}) == ["sendMessage.text: required"]
    assert problems("sendPuzzle", {}) == ["sendPuzzle: no such method"]
