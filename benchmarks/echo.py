"""The baselines: bots with no game and no store, on the same libraries and settings as ours.

With no argument it echoes. Given a card, it sends replies as large as ours: a few lines and a row
of buttons, and the card for /puzzle. That is what any such game must pay the library.
"""

import os
import sys
from io import BytesIO
from pathlib import Path
from typing import Any

_COMMANDS = ("puzzle", "hint", "check")
_TEXT = "`1 2 3 4 = 10` · Hint 2\nKeep 4 for last. 4 + what makes 10?"
_BUTTONS = {
    each: f"fourten:{each}:1-2-3-4t10p1:" for each in ("hint", "answer", "keypad", "giveup")
}


def on_discord(token: str, card: bytes | None) -> None:
    import discord
    import yarl
    from discord.gateway import DiscordWebSocket

    discord.http.Route.BASE = os.environ["DISCORD_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True))
    tree = discord.app_commands.CommandTree(client)
    view = discord.ui.View(timeout=None)
    for label, data in _BUTTONS.items():
        view.add_item(discord.ui.Button(label=label, custom_id=data))
    vars(view)["is_finished"] = lambda: True  # or the library would keep it for every message

    async def echo(interaction: discord.Interaction, answer: str = "") -> None:
        await interaction.response.send_message(answer or "echo")

    async def canned(interaction: discord.Interaction, answer: str = "") -> None:
        deals = interaction.command and interaction.command.name == "puzzle"
        files = [discord.File(BytesIO(card), "card.png")] if card and deals else []
        await interaction.response.send_message(_TEXT, view=view, files=files)

    for name in _COMMANDS:
        tree.command(name=name, description=name)(canned if card else echo)
    client.run(token, log_handler=None)


def on_telegram(token: str, card: bytes | None) -> None:
    from telegram import InlineKeyboardButton, InlineKeyboardMarkup
    from telegram.ext import ApplicationBuilder, CommandHandler

    row = [InlineKeyboardButton(label, callback_data=data) for label, data in _BUTTONS.items()]
    keyboard = InlineKeyboardMarkup([row])

    async def echo(update: Any, _context: object) -> None:
        await update.message.reply_text(update.message.text)

    async def canned(update: Any, _context: object) -> None:
        if update.message.text == "/puzzle":  # Telegram takes a card that it has seen by its id
            await update.message.reply_photo("f1", _TEXT, reply_markup=keyboard)
        else:
            await update.message.reply_text(_TEXT, reply_markup=keyboard)

    builder = ApplicationBuilder().token(token).concurrent_updates(True).job_queue(None)
    if card:
        from fourten_bot.platforms.telegram.transport import Transport

        builder = builder.request(Transport()).get_updates_request(Transport())
    application = builder.base_url(f"{os.environ['TELEGRAM_API_URL']}/bot").build()
    application.add_handler(CommandHandler(_COMMANDS, canned if card else echo))
    application.run_polling()


if __name__ == "__main__":
    picture = Path(sys.argv[1]).read_bytes() if sys.argv[1:] else None
    if "DISCORD_TOKEN" in os.environ:
        on_discord(os.environ["DISCORD_TOKEN"], picture)
    else:
        on_telegram(os.environ["TELEGRAM_TOKEN"], picture)
