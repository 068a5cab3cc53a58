"""Interactions in, replies out."""

import asyncio
import logging
from dataclasses import replace
from typing import Any
from weakref import WeakValueDictionary

import aiohttp
import discord
from discord import Interaction, InteractionResponse, InteractionType

from fourten import PuzzleError
from fourten.games import puzzle_from_id
from fourten.message import Message
from fourten_bot.chat.reply import Button, Reply
from fourten_bot.chat.request import Request, yes
from fourten_bot.engine.command import Command
from fourten_bot.engine.engine import Engine
from fourten_bot.platforms import buttons
from fourten_bot.platforms.discord.reading import request_from, slash_request, typed_into
from fourten_bot.platforms.discord.rendering import Renderer, as_edit, form

log = logging.getLogger(__name__)

_DEFER_AFTER = 1.8
"""Seconds to wait for the game before deferring. Discord allows three in all."""


class Interactions:
    def __init__(self, engine: Engine, renderer: Renderer, *, plugin: bool) -> None:
        self._engine, self._renderer, self._plugin = engine, renderer, plugin
        self._queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def slash(
        self, interaction: Interaction, command: Command, given: dict[str, object]
    ) -> None:
        request = slash_request(interaction, command, given)
        # Discord has checked our default permission, or the server's own choice in its place.
        if command.admin and not self._renderer.group:
            request = replace(request, is_admin=yes)
        await self._serve(interaction, request)

    async def component(self, interaction: Interaction) -> None:
        """A press or a form. Each names its puzzle, so none depends on this process's memory."""
        data: dict[str, Any] = dict(interaction.data or {})
        if not (button := buttons.decode(data.get("custom_id"))):
            return
        pressed = interaction.type is InteractionType.component
        if pressed and (modal := _form_for(self._engine, button)):
            await self._responder(interaction).send_modal(modal)
            return
        text = button.argument if pressed else next(typed_into(data), "")
        request = request_from(
            interaction, button.command, text, puzzle=button.puzzle, pressed=pressed
        )
        await self._serve(interaction, request)

    async def finish(self) -> None:
        """Wait for the replies in progress."""
        for queue in list(self._queues.values()):
            async with queue:
                pass

    def _responder(self, interaction: Interaction) -> InteractionResponse:
        """`interaction.response` makes a cycle, and collecting those stalls replies.

        Avoiding it lowers the p99 by 15% to 50%. A host's own listeners may look at it, though.
        """
        return interaction.response if self._plugin else InteractionResponse(interaction)

    async def _serve(self, interaction: Interaction, request: Request) -> None:
        command = self._engine.features.commands.get(request.command)
        response = _Response(interaction, self._responder(interaction), request, command)
        timer = asyncio.get_running_loop().call_later(_DEFER_AFTER, response.start_deferring)
        try:
            # One player's replies go out in order, so the keypad ends on their last tap.
            async with self._queues.setdefault(interaction.user.id, asyncio.Lock()):
                outcome = await self._engine.handle(request)
                for reply in outcome.replies:
                    may_attach = interaction.app_permissions.attach_files
                    message = await self._renderer.message(reply, may_attach=may_attach)
                    timer.cancel()
                    await response.deliver(reply, message)
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            log.warning("Discord did not take the reply to %r: %s", request.command, error)
        finally:
            timer.cancel()


class _Response:
    """The replies to one interaction, before or after it has been deferred."""

    def __init__(
        self,
        interaction: Interaction,
        first: InteractionResponse,
        request: Request,
        command: Command | None,
    ) -> None:
        self._interaction, self._first, self._request = interaction, first, request
        self._deferral: asyncio.Task[object] | None = None
        self._holds_answer = bool(command and command.holds_answer)
        self._deferred_hidden = not (command and command.public) and self._hides(private=True)

    def start_deferring(self) -> None:
        thinking = not self._request.pressed
        defer = self._first.defer(ephemeral=self._deferred_hidden, thinking=thinking)
        self._deferral = asyncio.create_task(defer)

    async def deliver(self, reply: Reply, message: dict[str, Any]) -> None:
        interaction, hidden = self._interaction, self._hides(private=reply.private)
        if self._deferral:
            await self._deferral
            self._deferral = None
            if not self._request.pressed and hidden != self._deferred_hidden:
                # The first follow-up would take on the visibility that was deferred.
                await interaction.delete_original_response()
        source = interaction.message
        done = self._first.is_done()
        if reply.replaces and source and (source.flags.ephemeral or not hidden):
            edit = interaction.edit_original_response if done else self._first.edit_message
            await edit(**as_edit(message))
        elif done:
            await interaction.followup.send(**message, ephemeral=hidden)
        else:
            await self._first.send_message(**message, ephemeral=hidden)

    def _hides(self, *, private: bool) -> bool:
        """In the bot's own DM replies stay, as a record of the game."""
        return private and (not self._request.chat.private or self._holds_answer)


def _form_for(engine: Engine, button: Button) -> discord.ui.Modal | None:
    command = engine.features.commands.get(button.command)
    if not command or not command.form:
        return None
    try:
        title = puzzle_from_id(button.puzzle).text
    except PuzzleError:
        return None
    label = Message("Your answer").text(engine.language)
    return form(title, label, buttons.encode(button._replace(command=command.form)))
