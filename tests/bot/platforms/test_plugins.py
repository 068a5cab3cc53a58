"""Both plugins, in hosts that have their own /help, /start and bot.py."""

import asyncio
import logging
import signal
import sys

import discord
import pytest
import simcord
from discord.ext import commands

from fourten_bot.settings import Settings
from tests.support.waiting import until

TELEGRAM_HOST = """
import os
from telegram.ext import ApplicationBuilder, CallbackQueryHandler, CommandHandler, MessageHandler

import fourten_bot.telegram


def saying(text):
    async def callback(update, context):
        await update.effective_message.reply_text(text)

    return callback


async def started(application):
    print("the host's own hook ran", flush=True)


builder = ApplicationBuilder().token(os.environ["TELEGRAM_TOKEN"]).post_init(started)
application = builder.base_url(os.environ["TELEGRAM_API_URL"] + "/bot").build()
application.add_handler(CommandHandler(["help", "start"], saying("host help")))
application.add_handler(CallbackQueryHandler(saying("host button")))
application.add_handler(MessageHandler(None, saying("host heard")))
fourten_bot.telegram.install(application, fourten_bot.telegram.Settings(command_group="sums"))
application.run_polling()
"""


async def test_the_telegram_plugin(telegram_server, run_bot, tmp_path):
    (tmp_path / "bot.py").write_text(TELEGRAM_HOST)
    host = await run_bot(telegram_server, command=[sys.executable, str(tmp_path / "bot.py")])
    ann, group = telegram_server.user("Ann"), telegram_server.group("Family")

    for text, answer in [
        ("/help", "help"),
        ("/start", "help"),
        ("1991", "heard"),
        ("/hint", "heard"),
    ]:
        assert (await ann.ask(text)).text == f"host {answer}"
    assert "/sums hint" in (await ann.ask("/sums")).text
    assert "Make a fraction" in (await ann.ask("/sums_hint 1991")).text
    posted = await ann.ask("/sums@fourten_bot puzzle 1991", group)
    assert "Keep 9 for last" in (await ann.press(posted, "Hint")).text
    prompt = await ann.follow((await ann.press(posted, "Answer")).url)
    assert "Correct" in (await ann.reply(prompt, "9*(1+1/9)")).text

    await until(lambda: "solved" in group.bot_messages[-1].text, "the announcement")
    everything = [*ann.private.bot_messages, *group.bot_messages]
    assert sum(message.text.startswith("host") for message in everything) == 4
    assert not telegram_server.calls_to("setMyCommands")
    assert await host.stop() == 0
    assert host.log.strip() == "the host's own hook ran"


async def test_the_telegram_plugin_can_be_removed_from_a_running_host(telegram_server):
    from telegram.ext import ApplicationBuilder

    import fourten_bot.telegram

    builder = ApplicationBuilder().token(telegram_server.token)
    application = builder.base_url(f"{telegram_server.env['TELEGRAM_API_URL']}/bot").build()
    async with application:
        remove = fourten_bot.telegram.install(application)
        await application.start()
        await application.updater.start_polling()
        assert (
            "Make a fraction" in (await telegram_server.user("Ann").ask("/fourten hint 1991")).text
        )
        await remove()
        assert application.handlers == {}
        await application.updater.stop()
        await application.stop()


async def test_the_discord_plugin(tmp_path, monkeypatch):
    # simcord waits for every timer that falls within its time-out, and nothing here is due work.
    monkeypatch.setattr("fourten_bot.platforms.lifecycle.TICK", 3600)
    (tmp_path / "bot.py").write_text("raise AssertionError('the host’s bot.py was imported')")
    monkeypatch.syspath_prepend(tmp_path)
    untouched = (logging.root.handlers[:], logging.root.level, signal.getsignal(signal.SIGTERM))

    class Host(commands.Bot):
        async def setup_hook(self):
            self.fourten_settings = Settings(command_group="sums", data_dir=tmp_path / "own")
            await self.load_extension("fourten_bot.discord")
            await self.tree.sync()

    host = Host(commands.when_mentioned, intents=discord.Intents.default())

    async def own(interaction: discord.Interaction):
        await interaction.response.send_message("host help")

    for name in ("help", "start"):
        host.tree.command(name=name, description="The host's own")(own)

    async with simcord.run(host) as env:
        guild = env.create_guild()
        channel, ann = (
            guild.create_text_channel("general"),
            guild.add_member(env.create_user("ann")),
        )
        assert (await ann.slash(channel, "help")).response.content == "host help"
        assert "`/sums hint`" in (await ann.slash(channel, "sums help")).response.content
        posted = (await ann.slash(channel, "sums puzzle", puzzle="1991")).response
        assert "Make a fraction" in (await ann.click(posted, label="Hint")).response.content
        syncs = [each for each in env.http_requests if each.method == "PUT"]
        assert len(syncs) == 1 and await asyncio.to_thread((tmp_path / "own").exists)

        await host.unload_extension("fourten_bot.discord")
        assert {each.name for each in host.tree.get_commands()} == {"help", "start"}
        assert not (await ann.click(posted, label="Hint")).acknowledged
    assert untouched == (
        logging.root.handlers,
        logging.root.level,
        signal.getsignal(signal.SIGTERM),
    )


async def test_a_telegram_hosts_gate_stops_commands_and_presses(telegram_server, monkeypatch):
    from telegram import Update
    from telegram.ext import ApplicationBuilder, ApplicationHandlerStop, TypeHandler

    import fourten_bot.telegram

    ann, eve, stopped = telegram_server.user("Ann"), telegram_server.user("Eve"), []

    async def gate(update, _context):
        if update.effective_user.id == eve.id:
            stopped.append(update)
            raise ApplicationHandlerStop

    monkeypatch.setenv("TELEGRAM_WEBHOOK_URL", "https://host.example/hook")
    builder = ApplicationBuilder().token(telegram_server.token)
    application = builder.base_url(f"{telegram_server.url}/bot").build()
    async with application:
        remove = fourten_bot.telegram.install(application)
        application.add_handler(TypeHandler(Update, gate), -1)
        await application.start()
        await application.updater.start_polling()
        posted = await ann.ask("/fourten@fourten_bot puzzle 1991", telegram_server.group())
        eve.say("/fourten hint 1991")
        pressing = asyncio.create_task(eve.press(posted, "Hint"))
        await until(lambda: len(stopped) == 2, "the gate")
        assert "Make a fraction" in (await ann.press(posted, "Hint")).text
        assert not eve.private.bot_messages and pressing.cancel()
        await remove()
        await application.updater.stop()
        await application.stop()


@pytest.mark.parametrize("raises", [False, True])
async def test_a_discord_hosts_check_stops_presses_and_forms(discord_server, serving, raises):
    from fourten_bot.platforms.discord import internals

    ann, eve, barred, names = discord_server.user("Ann"), discord_server.user("Eve"), set(), []

    class Tree(discord.app_commands.CommandTree):
        async def interaction_check(self, interaction):
            names.append(interaction.command.qualified_name)
            if interaction.user.id not in barred:
                return True
            if raises:
                raise discord.app_commands.CheckFailure
            await self.on_error(interaction, None)
            return False

        async def on_error(self, interaction, _error):
            await interaction.response.send_message("host refuses", ephemeral=True)

    internals.configure(Settings(**discord_server.env))
    channel = discord_server.guild().channel
    intents = discord.Intents(guilds=True)
    async with commands.Bot(commands.when_mentioned, intents=intents, tree_cls=Tree) as host:
        await host.login(discord_server.token)
        await host.load_extension("fourten_bot.discord")
        await host.tree.sync()
        connection = asyncio.create_task(host.connect())
        posted = (await ann.slash("fourten puzzle", channel, puzzle="1991")).message
        opened = await eve.press(posted, "Answer")
        barred.add(eve.id)
        for attempt in (eve.submit(opened, "9*(1+1/9)"), eve.press(posted, "Answer")):
            assert (await attempt).text == "host refuses"
        assert "Correct" not in (await ann.press(posted, "Hint")).text
        assert names[-1] == "fourten hint"
        await host.unload_extension("fourten_bot.discord")
    await connection
    assert all(call.status == 200 for call in discord_server.calls_to("respond"))


def test_a_plugin_minds_only_its_own_settings_and_warns_of_a_misspelt_one(monkeypatch):
    from fourten_bot.telegram import Settings as PluginSettings

    monkeypatch.setenv("TELEGRAM_WEBHOOK_URL", "/the-hosts-own-path")
    monkeypatch.setenv("DISCORD_SHARD_IDS", "3")
    monkeypatch.setenv("TELEGRAM_TOKEN", "1:kept")
    with pytest.warns(UserWarning, match=r"comand_group is not a setting.*Is it command_group\?"):
        settings = PluginSettings(comand_group="sums")
    assert settings.telegram_token.get_secret_value() == "1:kept"
    with pytest.raises(ValueError, match="command_group"):
        PluginSettings(command_group="Not one word")
