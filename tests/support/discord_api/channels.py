"""The REST routes for channels and their messages."""

from tests.support.discord_api import limits
from tests.support.discord_api.message import Message
from tests.support.discord_api.model import Channel
from tests.support.discord_api.world import World
from tests.support.loopback import ApiError, Call

NONCE_LIFETIME = 3 * 60


def get_channel(world: World, call: Call) -> dict:
    return _channel(world, call).payload()


def create_dm(world: World, call: Call) -> dict:
    person = world.people.get(int(call.params["recipient_id"]))
    if person is None:
        raise ApiError(400, "Invalid Recipient(s)", code=50033)
    if world.dms_opened_too_fast:
        world.dms_opened_too_fast -= 1
        raise ApiError(400, "You are opening direct messages too fast", code=40003)
    return person.dm.payload()


def create_message(world: World, call: Call) -> dict:
    channel, body = _channel(world, call), call.params
    _check_may_send(channel, call)
    nonce = None if body.get("nonce") is None else str(body["nonce"])
    limits.at_most(25, nonce, "nonce")
    if body.get("enforce_nonce") and nonce in world.nonces:
        sent, earlier = world.nonces[nonce]
        if world.clock() - sent < NONCE_LIFETIME:
            return earlier.payload()
    message = Message(world.snowflake(), channel)
    message.write(body, call.files, new=True)
    channel.unread.put_nowait(world.post(message))
    if nonce is not None:
        world.nonces[nonce] = world.clock(), message
    return message.payload()


def get_message(world: World, call: Call) -> dict:
    return _message(world, call).payload()


def edit_message(world: World, call: Call) -> dict:
    message = _message(world, call)
    message.write(call.params, call.files)
    return message.payload()


def delete_message(world: World, call: Call) -> None:
    _message(world, call).deleted = True


def _channel(world: World, call: Call) -> Channel:
    channel = world.channels.get(int(call.path["channel"]))
    if channel is None or channel.deleted:
        raise ApiError(404, "Unknown Channel", code=10003)
    present = channel.has_bot and (not channel.guild or channel.guild.has_bot)
    if not (present and channel.app_permissions.view_channel):
        raise ApiError(403, "Missing Access", code=50001)
    return channel


def _message(world: World, call: Call) -> Message:
    channel, message = _channel(world, call), world.messages.get(int(call.path["message"]))
    # An ephemeral message can be reached only through its interaction.
    if not message or message.deleted or message.ephemeral or message.channel is not channel:
        raise ApiError(404, "Unknown Message", code=10008)
    return message


def _check_may_send(channel: Channel, call: Call) -> None:
    if channel.recipient and not channel.recipient.accepts_dms:
        raise ApiError(403, "Cannot send messages to this user", code=50007)
    needed = ["send_messages_in_threads" if channel.parent else "send_messages"]
    needed += ["attach_files"] if call.files else []
    needed += ["embed_links"] if call.params.get("embeds") else []
    if not all(getattr(channel.app_permissions, name) for name in needed):
        raise ApiError(403, "Missing Permissions", code=50013)
