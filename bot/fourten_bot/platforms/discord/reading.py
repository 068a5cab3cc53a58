"""Discord's interactions as requests."""

from collections.abc import Iterator
from typing import Any

import discord
from discord import Interaction

from fourten.message import Message, listing
from fourten_bot.chat.request import Chat, Player, Request, Rights
from fourten_bot.engine.command import Command

PLATFORM = "discord"


def slash_request(interaction: Interaction, command: Command, given: dict[str, object]) -> Request:
    options, other, role = {}, None, ""
    for option in command.options:
        match given.get(option.name):
            case discord.User() | discord.Member() as user:
                other = player_of(user)
            case discord.Role() as named:
                role = str(named.id)
            case str(text):
                options[option.name] = text
    return request_from(interaction, command.name, "", options=options, other=other, role=role)


def request_from(interaction: Interaction, command: str, text: str, **more: Any) -> Request:
    async def is_admin() -> bool:
        return chat.private or interaction.permissions.manage_guild

    async def rights() -> Rights:
        return Rights(None if chat.private else _obstacle(interaction))

    user, channel = interaction.user, str(interaction.channel_id)
    community = str(interaction.guild_id or channel)
    if not interaction.guild_id and not interaction.context.private_channel:
        community = f"@{user.id}"
    chat, thread = Chat(PLATFORM, community, channel), interaction.channel
    return Request(
        chat,
        player_of(user),
        command,
        text,
        update=str(interaction.id),
        needs_reply=True,
        sent_at=interaction.created_at.timestamp(),
        roles=tuple(str(role.id) for role in user.roles if role)
        if isinstance(user, discord.Member)
        else (),
        parent=str(thread.parent_id) if isinstance(thread, discord.Thread) else "",
        is_admin=is_admin,
        rights=rights,
        **more,
    )


def _obstacle(interaction: Interaction) -> Message | None:
    if not interaction.guild_id or (
        interaction.is_user_integration() and not interaction.is_guild_integration()
    ):
        return Message("I cannot post here by myself until an admin adds me to the server.")
    granted = interaction.app_permissions
    needed = {Message("View Channel"): granted.view_channel}
    if isinstance(interaction.channel, discord.Thread):
        needed[Message("Send Messages in Threads")] = granted.send_messages_in_threads
    else:
        needed[Message("Send Messages")] = granted.send_messages
    missing = [name for name, held in needed.items() if not (held or granted.administrator)]
    if not missing:
        return None
    return Message("I cannot post here without permission to {actions}.", actions=listing(missing))


def player_of(user: discord.User | discord.Member) -> Player:
    return Player(PLATFORM, str(user.id), user.display_name, anonymous=user.bot)


def typed_into(data: dict[str, Any]) -> Iterator[str]:
    """The values of a submitted form, however its fields are nested."""
    if "value" in data:
        yield data["value"]
    for child in filter(None, [*data.get("components", ()), data.get("component")]):
        yield from typed_into(child)
