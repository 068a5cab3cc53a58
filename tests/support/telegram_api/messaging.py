"""The Bot API methods that send, edit and delete messages."""

from tests.support.loopback import ApiError, Call
from tests.support.telegram_api.content import bad_request, read_keyboard, read_text
from tests.support.telegram_api.model import BOT, Chat, Media, Message
from tests.support.telegram_api.world import World

NOT_MODIFIED = (
    "message is not modified: specified new message content and reply markup are exactly "
    "the same as a current content and reply markup of the message"
)


def find_chat(world: World, params: dict) -> Chat:
    chat = world.chats.get(params.get("chat_id"))
    if chat is None:
        raise bad_request("chat not found")
    if chat.migrated_to:
        reason = "group chat was upgraded to a supergroup chat"
        raise bad_request(reason, migrate_to_chat_id=chat.migrated_to.id)
    if chat.bot_status in ("left", "kicked"):
        reason = {
            (True, "left"): "bot can't initiate conversation with a user",
            (True, "kicked"): "bot was blocked by the user",
            (False, "left"): f"bot is not a member of the {chat.type} chat",
            (False, "kicked"): f"bot was kicked from the {chat.type} chat",
        }[chat.type == "private", chat.bot_status]
        raise ApiError(403, f"Forbidden: {reason}")
    return chat


async def send_message(world: World, call: Call) -> dict:
    return _send(world, call.params, None)


async def send_photo(world: World, call: Call) -> dict:
    return _send(world, call.params, _media(world, call, "photo", call.params.get("photo")))


async def send_animation(world: World, call: Call) -> dict:
    source = call.params.get("animation")
    return _send(world, call.params, _media(world, call, "animation", source))


async def send_document(world: World, call: Call) -> dict:
    source = call.params.get("document")
    return _send(world, call.params, _media(world, call, "document", source))


async def get_file(world: World, call: Call) -> dict:
    if (file_id := call.params["file_id"]) not in world.files:
        raise bad_request("invalid file_id")
    return {"file_id": file_id, "file_unique_id": file_id, "file_path": f"documents/{file_id}"}


async def edit_message_text(world: World, call: Call) -> dict | bool:
    message = _editable(world, call.params)
    if message.media:
        raise bad_request("there is no text in the message to edit")
    return _edit(world, message, call.params, read_text(call.params, "text"), None)


async def edit_message_caption(world: World, call: Call) -> dict | bool:
    message = _editable(world, call.params)
    if not message.media:
        raise bad_request("there is no caption in the message to edit")
    return _edit(world, message, call.params, read_text(call.params, "caption"), message.media)


async def edit_message_media(world: World, call: Call) -> dict | bool:
    message, wanted = _editable(world, call.params), call.params["media"]
    media = _media(world, call, wanted["type"], wanted["media"])
    return _edit(world, message, call.params, read_text(wanted, "caption"), media)


async def edit_message_reply_markup(world: World, call: Call) -> dict | bool:
    message = _editable(world, call.params)
    return _edit(world, message, call.params, (message.text, message.entities), message.media)


async def delete_message(world: World, call: Call) -> bool:
    message = _find_message(world, call.params, "delete")
    chat = message.chat
    if not (message.sender is BOT or chat.type == "private" or chat.bot_status == "administrator"):
        raise bad_request("message can't be deleted")
    message.deleted = True
    return True


def _send(world: World, params: dict, media: Media | None) -> dict:
    place = chat = find_chat(world, params)
    if chat.type == "channel" and chat.bot_status != "administrator":
        raise bad_request("need administrator rights in the channel chat")
    if "message_thread_id" in params:
        place = chat.topics.get(params["message_thread_id"])
        if place is None:
            raise bad_request("message thread not found")
    if place.closed and not chat.bot_manages_topics:
        raise bad_request("TOPIC_CLOSED")
    reply = params.get("reply_parameters", {})
    replied = chat.by_id.get(reply.get("message_id"))
    if replied and not replied.deleted:
        place = replied.place
    elif reply and not reply.get("allow_sending_without_reply"):
        raise bad_request("message to be replied not found")
    else:
        replied = None
    text, entities = read_text(params, "caption" if media else "text")
    keyboard = read_keyboard(params)
    return world.post(
        place, BOT, text=text, entities=entities, keyboard=keyboard, media=media, reply_to=replied
    ).payload()


def _media(world: World, call: Call, kind: str, source: str | None) -> Media:
    """A new upload, or an earlier one by its file id."""
    if upload := call.files.get(source.removeprefix("attach://") if source else kind):
        if not upload.data:
            raise bad_request("file must be non-empty")
        media = Media(kind, f"file-{next(world.ids)}", upload.data)
        world.files[media.file_id] = media
        return media
    if source not in world.files or world.files[source].kind != kind:
        raise bad_request("wrong file identifier/HTTP URL specified")
    return world.files[source]


def _find_message(world: World, params: dict, verb: str) -> Message:
    if "inline_message_id" in params:
        message = world.inline_messages.get(params["inline_message_id"])
    else:
        message = find_chat(world, params).by_id.get(params.get("message_id"))
    if message is None or message.deleted:
        raise bad_request(f"message to {verb} not found")
    return message


def _editable(world: World, params: dict) -> Message:
    message = _find_message(world, params, "edit")
    if message.sender is not BOT and "inline_message_id" not in params:
        raise bad_request("message can't be edited")
    return message


def _edit(
    world: World, message: Message, params: dict, text: tuple[str, list], media: Media | None
) -> dict | bool:
    # An edit that names no keyboard removes the one that was there.
    new = (*text, read_keyboard(params), media)
    if new == (message.text, message.entities, message.keyboard, message.media):
        raise bad_request(NOT_MODIFIED)
    message.text, message.entities, message.keyboard, message.media = new
    message.edit_date = int(world.clock())
    message.edits += 1
    return True if message.inline_id else message.payload()
