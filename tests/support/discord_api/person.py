"""What a person can do in a Discord app."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING

from discord import Permissions
from discord.utils import snowflake_time

from tests.support.discord_api import interaction as kinds
from tests.support.discord_api.commands import command_data
from tests.support.discord_api.gateway import DIRECT_MESSAGES
from tests.support.discord_api.interaction import Interaction
from tests.support.discord_api.limits import walk
from tests.support.discord_api.message import BUTTON, Message
from tests.support.discord_api.model import BOT, EVERYDAY, Channel, member_payload, user_payload
from tests.support.waiting import bounded, until

if TYPE_CHECKING:
    from tests.support.discord_api.world import World

IN_GUILD, IN_BOT_DM = 0, 1
GUILD_INSTALL, USER_INSTALL = 0, 1
ROW, TEXT_INPUT = 1, 4


class Person:
    """Each action waits for the bot's answer, or with `wait=False` only for its acknowledgement.

    The default channel is `dm`. `permissions` are the person's in guilds where they are no admin.
    """

    def __init__(self, world: World, user_id: int, name: str):
        self._world = world
        self.id, self.name, self.profile = user_id, name, user_payload(user_id, name)
        self.dm = Channel(world.snowflake(), name, recipient=self)
        self.permissions = Permissions(EVERYDAY.value)
        self.accepts_dms, self.locale = True, "en-US"

    def __repr__(self) -> str:
        return self.name

    async def slash(self, name: str, channel: Channel | None = None, /, *, wait=True, **options):
        """Run a registered command, such as "hint" or "daily setup"."""
        channel = channel or self.dm
        data = await self._command(name, channel, options, None)
        return await self._interact(kinds.COMMAND, channel, data, None, wait)

    async def say(self, text: str, *, editing: dict | None = None, **fields) -> dict:
        """Send or edit a plain message in the DM, which only a bot with that intent is told of."""
        world = self._world
        payload = (editing or Message(world.snowflake(), self.dm).payload()) | fields
        payload |= {"author": self.profile, "content": text}
        if editing:
            await asyncio.sleep(0.002)  # no one edits in the millisecond in which they sent
            payload["edited_timestamp"] = snowflake_time(world.snowflake()).isoformat()
        if world.gateway.identifies[-1]["intents"] & DIRECT_MESSAGES:
            event = "MESSAGE_UPDATE" if editing else "MESSAGE_CREATE"
            await world.gateway.dispatch(None, event, payload)
        return payload

    async def autocomplete(self, name: str, channel: Channel | None = None, /, **options):
        """The choices offered for the last of the options, which is the one being typed."""
        channel = channel or self.dm
        data = await self._command(name, channel, options, list(options)[-1])
        return (await self._interact(kinds.AUTOCOMPLETE, channel, data, None, True)).choices

    async def press(self, message: Message, label: str, *, wait=True) -> Interaction:
        assert not message.deleted and message.only_for in (None, self), f"{self} cannot see it"
        exact = [button for button in message.buttons if button.get("label") == label]
        found = exact or [button for button in message.buttons if label in button.get("label", "")]
        assert exact or len(found) == 1, f"No single {label!r} among {message.labels}"
        enabled = [button for button in found if not button.get("disabled")]
        assert enabled, f"{label!r} is disabled"
        return await self.press_id(message, enabled[0]["custom_id"], wait=wait)

    async def press_id(self, message: Message, custom_id: str, *, wait=True) -> Interaction:
        """Send a custom id that the message need not carry any more, as a stale screen does."""
        data = {"component_type": BUTTON, "custom_id": custom_id}
        return await self._interact(kinds.COMPONENT, message.channel, data, message, wait)

    async def submit(self, opened: Interaction, *values: str, wait=True) -> Interaction:
        """Fill in, field by field, the modal that an interaction opened."""
        assert opened.modal and opened.person is self, f"No modal is open for {self}"
        rows = []
        for row, value in zip(opened.modal["components"], values, strict=True):
            field = next(part for part in walk([row]) if part["type"] == TEXT_INPUT)
            assert len(value) <= field.get("max_length", 4000), "The field does not take so much"
            filled = {"type": TEXT_INPUT, "custom_id": field["custom_id"], "value": value}
            inside = {"components": [filled]} if row["type"] == ROW else {"component": filled}
            rows.append({"type": row["type"], **inside})
        data = {"custom_id": opened.modal["custom_id"], "components": rows}
        return await self._interact(kinds.MODAL_SUBMIT, opened.channel, data, opened.source, wait)

    def _permissions_in(self, channel: Channel) -> Permissions:
        return Permissions.all() if self in channel.guild.admins else self.permissions

    async def _command(self, name: str, channel: Channel, options: dict, focused) -> dict:
        first, *path = name.removeprefix("/").split()
        guild, world = channel.guild, self._world

        def find() -> dict | None:
            local = world.guild_commands.get(guild.id, []) if guild else []
            return next((c for c in local + world.commands if c["name"] == first), None)

        command = find() or await until(find, f"the bot to register /{first}")
        context = IN_GUILD if guild else IN_BOT_DM
        assert context in (command.get("contexts") or [context]), f"/{first} is not offered here"
        if guild and not (guild.has_bot or guild.has_app):
            installs = command.get("integration_types") or []
            assert USER_INSTALL in installs, f"/{first} is not offered to user installs"
        # default_member_permissions is not enforced: a guild can override it.
        data = command_data(command, path, options, channel, focused)
        return data | ({"guild_id": command["guild_id"]} if "guild_id" in command else {})

    async def _interact(self, kind, channel, data, source, wait) -> Interaction:
        world, guild = self._world, channel.guild
        await world.announced()
        session = world.gateway.session_for(guild) or await until(
            lambda: world.gateway.session_for(guild), "the bot to connect to the gateway"
        )
        payload = self._payload(kind, channel, data)
        if source:
            payload["message"] = source.payload()
        interaction = Interaction(world, self, channel, payload, source)
        world.interactions[payload["token"]] = interaction
        await session.dispatch("INTERACTION_CREATE", payload)
        what = f"{self}'s {data.get('name') or data['custom_id']!r}"
        within = world.acknowledge_within
        await bounded(interaction.acknowledged.wait(), f"the acknowledgement of {what}", within)
        if wait:
            await bounded(interaction.answered.wait(), f"the answer to {what}")
        return interaction

    def _payload(self, kind: int, channel: Channel, data: dict) -> dict:
        interaction_id, guild = self._world.snowflake(), channel.guild
        if guild and not (guild.has_bot or guild.has_app):
            owners = {str(USER_INSTALL): str(self.id)}
        else:
            owners = {str(GUILD_INSTALL): str(guild.id if guild else 0)}
        payload = {
            "id": str(interaction_id),
            "token": f"interaction-{interaction_id}",
            "application_id": BOT["id"],
            "version": 1,
            "type": kind,
            "data": data,
            "channel": channel.payload(),
            "channel_id": str(channel.id),
            "context": IN_GUILD if guild else IN_BOT_DM,
            "authorizing_integration_owners": owners,
            "app_permissions": str(channel.app_permissions.value),
            "attachment_size_limit": 10 * 2**20,
            "locale": self.locale,
        }
        if guild is None:
            return payload | {"user": self.profile}
        permissions = {"permissions": str(self._permissions_in(channel).value)}
        return payload | {
            "guild_id": str(guild.id),
            "guild": {"id": str(guild.id), "locale": "en-US", "features": []},
            "member": member_payload(self.profile) | permissions,
        }
