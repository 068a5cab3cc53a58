"""The board as a Mini App of a real `fourten run`."""

import re
import time
from inspect import signature
from urllib.parse import parse_qs, urlsplit

import aiohttp
import pytest
from playwright.async_api import expect
from telegram import Bot, ChatMemberRestricted, User

import fourten
from fourten_bot.platforms.telegram.membership import is_gone
from fourten_bot.platforms.telegram.mini_app import TelegramMiniApp, verified
from tests.bot.platforms.test_dailies import solution_of
from tests.bot.platforms.test_races import posted
from tests.bot.web.launches import BRIDGE, launch_url, signed
from tests.bot.web.site import Client, said
from tests.support.browser import PACKAGES
from tests.support.redis_server import free_port
from tests.support.waiting import until

PUBLISHED = (
    "auth_date=1650385342&user=%7B%22id%22%3A42%2C%22first_name%22%3A%22Test%22%7D&query_id=test"
    "&hash=46d2ea5e32911ec8d30999b56247654460c0d20949b6277af519e76271182803"
)
"""From aiogram's tests."""
AWKWARD = (
    "user=%7B%22id%22%3A42%2C%22first_name%22%3A%22Zo%C3%AB+%2B+%2F%E5%8D%81%22%2C%22language_code"
    "%22%3A%22ja%22%7D&chat_instance=-9007199254740993&chat_type=supergroup&start_param=p1991"
    "&signature=c2ln&auth_date=1790000000"
    "&hash=e5d3bb4aa4ade160d0c861a4a5d323bedd5885036bf08c93b1467acf8c621dd5"
)
TILES = "[...document.querySelectorAll('.rack button')].map(it => it.textContent).join(' ')"
THE_SAME_BY_TELEGRAMS_SCRIPT = """link => {
    const app = Telegram.WebApp;
    app.ready(), app.expand(), app.disableVerticalSwipes();
    app.BackButton.show(), app.BackButton.hide();
    app.HapticFeedback.notificationOccurred("success");
    app.openTelegramLink(`https://t.me${link}`);
    return posted;
}"""


def test_known_launch_data_is_accepted():
    app = TelegramMiniApp(Bot("42:TEST"))
    assert app.launch(PUBLISHED, "", 1650385342 + 3600).player.key == "telegram:42"
    assert app.launch(AWKWARD, "", 1790000000).player.name == "Zoë + /十"


@pytest.mark.parametrize(
    ("data", "token", "age"),
    [
        (PUBLISHED, "42:INVALID", 0),
        (PUBLISHED, "42:TEST", 3601),
        (PUBLISHED, "42:TEST", -120),
        (PUBLISHED.replace("A42", "A43"), "42:TEST", 0),
        (PUBLISHED + "&start_param=x", "42:TEST", 0),
        (PUBLISHED + "&start_param=", "42:TEST", 0),
        (PUBLISHED + "&user=%7B%22id%22%3A7%7D", "42:TEST", 0),
        ("user=%7B%22id%22%3A7%7D&" + PUBLISHED, "42:TEST", 0),
        (PUBLISHED.partition("&hash")[0], "42:TEST", 0),
        (PUBLISHED.partition("&hash")[0] + "&hash=%C3%A9", "42:TEST", 0),
        ("%ff&=&&", "42:TEST", 0),
    ],
)
def test_forged_altered_or_stale_launch_data_is_refused(data, token, age):
    assert verified(data, token, 1650385342 + age) is None


@pytest.fixture
def env():
    port = free_port()
    return {"FOURTEN_PORT": str(port), "FOURTEN_PUBLIC_URL": f"http://127.0.0.1:{port}"}


def board_of(env):
    return f"{env['FOURTEN_PUBLIC_URL']}/play/"


async def test_in_the_app_and_in_telegram_webs_frame(telegram_server, run_bot, env, visit):
    ann, token = telegram_server.user("Ann"), telegram_server.token
    await run_bot(telegram_server, env=env)
    button = (await ann.press(await ann.ask("/puzzle 1158"), "Board")).url
    phone = await visit(None)
    await phone.page.add_init_script(BRIDGE)
    await phone.page.goto(await launch_url(button, board_of(env), ann, token))
    await phone.press("Hint")
    await expect(phone.page.locator("body")).to_have_css("background-color", "rgb(35, 46, 60)")
    await phone.inspect("telegram")
    events = dict(await phone.page.evaluate("posted"))
    assert {"web_app_ready", "web_app_expand"} <= events.keys()
    assert events["web_app_setup_swipe_behavior"] == {"allow_vertical_swipe": False}
    assert events["web_app_setup_back_button"] == {"is_visible": True}
    light = {"theme_params": {"bg_color": "#ffffff", "text_color": "#000000"}}
    await phone.page.evaluate("it => Telegram.WebView.receiveEvent('theme_changed', it)", light)
    await expect(phone.page.locator("body")).to_have_css("color", "rgb(0, 0, 0)")
    await phone.page.evaluate("Telegram.WebView.receiveEvent('back_button_pressed')")
    await phone.sees("Continue")
    await phone.page.evaluate("TelegramGameProxy.receiveEvent('safe_area_changed', {top: 44})")
    await expect(phone.page.locator("body")).to_have_css("padding-top", "44px")
    await phone.press(re.compile("Daily #"))
    await phone.enter(fourten.solve(await phone.page.evaluate(TILES)).solutions[0])
    await phone.press("Share")
    ours = await phone.page.evaluate("posted")
    [link] = [data["path_full"] for name, data in ours if name == "web_app_open_tg_link"]
    shared = parse_qs(urlsplit(link).query)
    assert shared["text"][0].startswith("fourten #") and "?start=f10_daily" in shared["url"][0]
    await phone.page.evaluate("posted = []")
    await phone.page.evaluate((PACKAGES / "@twa-dev/sdk/src/telegram-web-apps.js").read_text())
    theirs = await phone.page.evaluate(THE_SAME_BY_TELEGRAMS_SCRIPT, link)
    assert [each for each in ours if each not in theirs] == []

    # A secure page may frame loopback only with this permission.
    web = await visit(None, "keyboard", permissions=["local-network-access"])
    url = await launch_url(button, board_of(env), ann, token, "weba")
    listen = "<script>heard = []; onmessage = it => heard.push(JSON.parse(it.data))</script>"
    parent = f'<!doctype html>{listen}<iframe src="{url}" width="420" height="700"></iframe>'
    await web.page.route(
        "https://web.telegram.org/",
        lambda route: route.fulfill(body=parent, content_type="text/html"),
    )
    await web.page.goto("https://web.telegram.org/")
    web.root = web.page.frames[1]
    await expect(web.root.locator("html")).to_have_attribute("data-theme", "dark")
    await web.press("Hint")
    await web.enter("8/(1-1/5)\n")
    await web.sees("Solved with 2 hints")
    assert "web_app_ready" in [each["eventType"] for each in await web.page.evaluate("heard")]
    back = '{"eventType": "back_button_pressed"}'
    await web.page.evaluate("it => frames[0].postMessage(it, '*')", back)
    await web.sees("Lessons")
    assert "Solved: 2 puzzles" in (await ann.ask("/stats")).text


async def test_a_race_between_a_board_and_a_chat_through_a_restart(
    telegram_server, run_bot, env, visit
):
    telegram_server.has_main_web_app = True
    ann, bob = telegram_server.user("Ann"), telegram_server.user("Bob")
    group = telegram_server.group("Club", bot_admin=True)
    bot = await run_bot(telegram_server, env=env)
    lobby = await bob.ask("/race 2 rounds 120s easy", group)
    button = (await ann.press(lobby, "Board")).url
    board = await visit(await launch_url(button, board_of(env), ann, telegram_server.token))
    await board.press("Join")
    await until(lambda: "Joined: Ann" in lobby.text, "the lobby's edit")
    await bob.press(lobby, "Join")
    await board.sees("Joined: Ann, Bob")
    await bob.press(lobby, "Start now")

    first = await posted(group, "Round 1 of 2")
    await board.sees("Round 1 of 2", "h1")
    await board.enter(solution_of(first))
    await bot.kill()
    await board.button("Check").tap()
    await board.sees("No connection", "#notices")
    await bot.start()
    await board.sees("Round 1: solved in")
    bob.say(solution_of(first), group)
    await board.sees("Round 1 of 2 is over")

    second = await posted(group, "Round 2 of 2")
    bob.say(solution_of(second), group)
    await board.sees("In so far: Bob")
    await board.press("Give up")
    await board.press("Yes, reveal")
    await board.sees("The race is over.")
    podium = await posted(group, "The race is over")
    assert "1) Ann" in (await posted(group, "Round 1 of 2 is over")).text
    await board.sees(f"Ann (you) {re.search(r'Ann · (.+) points', podium.text)[1]}", ".scores")
    assert not [each for each in group.bot_messages if "Ann solved" in each.text]
    assert await bot.stop() == 0
    assert "timeout graceful shutdown" not in bot.log  # an open board does not hold it up


async def test_a_link_proves_no_membership(telegram_server, run_bot, env):
    ann, eve = telegram_server.user("Ann"), telegram_server.user("Eve")
    group, silent = telegram_server.group("Club"), telegram_server.group("Quiet")
    group.outsiders.append(eve.profile)
    silent.hides_members = True
    await run_bot(telegram_server, env=env)
    puzzle, token = fourten.parse_puzzle("1158").id, telegram_server.token

    async def sign_in(person, start, at=None):
        proof = {"launch": await signed(person, token, at), "start": start}
        return await http.post(f"{board_of(env)}api/sign-in", json=proof)

    # With no Main Mini App, the way from a group is through the private chat.
    post = await ann.ask("/puzzle@fourten_bot 1158", group)
    private = await ann.follow((await ann.press(post, "Board")).url)
    url = (await ann.press(private, "Open the board")).url
    [start] = parse_qs(urlsplit(url).query)["start"]
    await ann.ask("/race@fourten_bot", group)
    async with aiohttp.ClientSession() as http:
        assert (await sign_in(ann, start, time.time() - 3700)).status == 401
        elsewhere = start.replace(str(-group.id), str(-silent.id))
        assert "press Join" in (await (await sign_in(ann, elsewhere)).json())["notice"]
        await ann.ask("/help@fourten_bot", silent)
        assert not (await (await sign_in(ann, elsewhere)).json())["notice"]
        assert "press Join" in (await (await sign_in(eve, elsewhere)).json())["notice"]
        await eve.ask("/help@fourten_bot", group)  # being seen does not outweigh Telegram's "no"
        for person, stage in (eve, None), (ann, "lobby"):
            session = await (await sign_in(person, start)).json()
            assert (session["puzzle"], bool(session["notice"])) == (puzzle, person is eve)
            client = Client(http, board_of(env), session["token"])
            async with client.following() as news:
                await news(stage)
            await client.run("check", puzzle, "8/(1-1/5)")
        group.outsiders.append(ann.profile)
        await telegram_server.user("Bob").ask("/puzzle@fourten_bot 1199", group)
        left = await client.run("check", fourten.parse_puzzle("1199").id, "9*(1+1/9)")
        assert "cannot see you in that group" in said(left)
        assert (await http.get(f"{board_of(env)}metrics")).status == 404
        assert (await http.get(f"{env['FOURTEN_PUBLIC_URL']}/metrics")).status == 200
    solves = await until(lambda: [m.text for m in group.bot_messages if " solved " in m.text])
    assert solves == ["Ann solved 1 1 5 8 = 10 with no hints."]


@pytest.mark.parametrize("is_member", [True, False])
def test_a_restricted_user_may_have_left(is_member):
    rights = [name for name in signature(ChatMemberRestricted).parameters if name[:4] == "can_"]
    user = User(1, "Eve", is_bot=False)
    member = ChatMemberRestricted(user, is_member, until_date=None, **dict.fromkeys(rights, False))
    assert is_gone(member) is not is_member


async def test_without_the_setting_there_is_no_board(telegram_server, run_bot, env):
    ann = telegram_server.user("Ann")
    await run_bot(telegram_server, env={"FOURTEN_PORT": env["FOURTEN_PORT"]})
    assert "Board" not in (await ann.ask("/puzzle 1158")).labels
    assert "board" not in [c["command"] for menu in telegram_server.commands.values() for c in menu]
    async with aiohttp.request("GET", board_of(env)) as response:
        assert response.status == 404
