"""Whether each platform accepts its token, asked through the client that the bot itself uses."""

import asyncio
from collections.abc import Awaitable, Callable

from pydantic import SecretStr

from fourten_bot.doctor.finding import Finding
from fourten_bot.settings import Settings

Question = Callable[[str, Settings], Awaitable[list[Finding]]]

_TIMEOUT_SECONDS = 10


async def examine(settings: Settings) -> list[Finding]:
    of_discord, of_telegram = await asyncio.gather(
        _ask("Discord", _discord, settings.discord_token, settings),
        _ask("Telegram", _telegram, settings.telegram_token, settings),
    )
    return [*of_discord, *of_telegram]


async def _ask(
    platform: str, question: Question, token: SecretStr | None, settings: Settings
) -> list[Finding]:
    topic = platform.lower()
    if not token:
        skipped = f"{platform.upper()}_TOKEN is not set, so `fourten run` cannot use {platform}."
        return [Finding("note", topic, skipped)]
    try:
        return await asyncio.wait_for(
            question(token.get_secret_value(), settings), _TIMEOUT_SECONDS
        )
    except TimeoutError:
        return [Finding("problem", topic, f"{platform} did not answer in {_TIMEOUT_SECONDS} s.")]
    except Exception as error:  # a wrong address can answer anything, and the report must go on
        return [Finding("problem", topic, f"Cannot use {platform}: {error}")]


async def _discord(token: str, settings: Settings) -> list[Finding]:
    import discord

    from fourten_bot.platforms.discord import internals

    internals.configure(settings)
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        try:
            await client.login(token)
        except discord.LoginFailure:
            return [Finding("problem", "discord", "Discord refused DISCORD_TOKEN.")]
    application = client.application
    assert application
    findings = [Finding("ok", "discord", f"The token is that of {client.user}.")]
    if application.interactions_endpoint_url:
        fault = "Commands go to an Interactions Endpoint URL. Clear it in the Developer Portal."
        findings.append(Finding("problem", "discord", fault))
    if application.bot_require_code_grant:
        fault = "Invites fail until Requires OAuth2 Code Grant is off in the Developer Portal."
        findings.append(Finding("problem", "discord", fault))
    least = discord.Permissions(
        view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
    )
    link = discord.utils.oauth_url(application.id, permissions=least)
    return [*findings, Finding("ok", "invite", link)]


async def _telegram(token: str, settings: Settings) -> list[Finding]:
    from telegram.error import InvalidToken

    from fourten_bot.platforms.telegram.client import application_for

    try:
        async with application_for(token, settings).bot as bot:
            me = bot.bot
    except InvalidToken:
        return [Finding("problem", "telegram", "Telegram refused TELEGRAM_TOKEN.")]
    findings = [Finding("ok", "telegram", f"The token is that of @{me.username}.")]
    if me.can_read_all_group_messages:
        privacy = "Privacy mode is off: the bot receives every message in its groups."
    else:
        privacy = (
            f"Privacy mode is on: in a group, players reply to the bot or write "
            f"/check@{me.username}. BotFather's /setprivacy changes that."
        )
    findings.append(Finding("note", "telegram", privacy))
    if me.supports_inline_queries:
        findings.append(Finding("ok", "telegram", "Inline mode is on."))
    else:
        inline = "Inline mode is off. BotFather's /setinline turns it on."
        findings.append(Finding("note", "telegram", inline))
    if not me.can_join_groups:
        groups = "The bot cannot join groups. BotFather's /setjoingroups lets it."
        findings.append(Finding("note", "telegram", groups))
    return findings
