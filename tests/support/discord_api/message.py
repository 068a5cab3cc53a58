"""A message from the bot."""

from __future__ import annotations

import itertools
import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from discord.utils import snowflake_time

from tests.support.discord_api import limits
from tests.support.discord_api.model import BOT, Channel
from tests.support.loopback import ApiError, Upload

if TYPE_CHECKING:
    from tests.support.discord_api.person import Person

EPHEMERAL, LOADING = 1 << 6, 1 << 7
BUTTON, TEXT_DISPLAY = 2, 10
# Clear of 0 to 9, by which a request refers to the files that it uploads.
ATTACHMENT_IDS = itertools.count(1000)
MENTION = re.compile(r"@everyone|@here|<@(&?)!?(\d+)>")


@dataclass(eq=False)
class Message:
    """Live: edits and deletion show in it. `pings` are the mentions that notified someone."""

    id: int
    channel: Channel = field(repr=False)
    only_for: Person | None = None
    content: str = ""
    embeds: list[dict] = field(default_factory=list)
    components: list[dict] = field(default_factory=list, repr=False)
    attachments: dict[str, Upload] = field(default_factory=dict, repr=False)
    pings: list[str] = field(default_factory=list, repr=False)
    flags: int = field(default=0, repr=False)
    interaction_metadata: dict | None = field(default=None, repr=False)
    loading: bool = False
    edits: int = 0
    deleted: bool = False

    @property
    def ephemeral(self) -> bool:
        return self.only_for is not None

    @property
    def text(self) -> str:
        """All that there is to read, as Markdown: content, embeds and text components."""
        parts = [self.content, *(t for embed in self.embeds for t in limits.embed_texts(embed))]
        parts += [c["content"] for c in limits.walk(self.components) if c["type"] == TEXT_DISPLAY]
        return "\n".join(filter(None, parts))

    @property
    def files(self) -> list[Upload]:
        return list(self.attachments.values())

    @property
    def buttons(self) -> list[dict]:
        return [part for part in limits.walk(self.components) if part["type"] == BUTTON]

    @property
    def labels(self) -> list[str]:
        return [button.get("label", "") for button in self.buttons]

    def write(self, body: dict, files: dict[str, Upload], *, new: bool = False) -> None:
        """Apply a request's body. Whatever it leaves out stays as it was."""
        limits.check_message(body)
        content = body.get("content", self.content) or ""
        embeds = body.get("embeds", self.embeds) or []
        components = body.get("components", self.components) or []
        attachments = dict(self.attachments)
        if "attachments" in body:
            kept = {str(attachment["id"]) for attachment in body["attachments"] or []}
            attachments = {key: file for key, file in attachments.items() if key in kept}
        attachments |= {str(next(ATTACHMENT_IDS)): file for file in files.values()}
        if not (content.strip() or embeds or components or attachments):
            raise ApiError(400, "Cannot send an empty message", code=50006)
        self.content, self.embeds, self.components = content, embeds, components
        self.attachments = attachments
        # Who can see a message is fixed when it is made.
        self.flags |= (body.get("flags") or 0) & ~EPHEMERAL
        if new or self.loading:
            self.pings = _pings(content, body.get("allowed_mentions"), self.channel)
        self.edits += not new
        self.loading = False

    def payload(self) -> dict:
        attachments = [
            {"id": key, "filename": file.name, "size": len(file.data), "url": "", "proxy_url": ""}
            for key, file in self.attachments.items()
        ]
        origin = self.interaction_metadata
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": BOT,
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
            "attachments": attachments,
            "flags": self.flags | EPHEMERAL * self.ephemeral | LOADING * self.loading,
            "timestamp": snowflake_time(self.id).isoformat(),
            "edited_timestamp": None,
            "mentions": [],
            "mention_roles": [],
            **dict.fromkeys(["mention_everyone", "pinned", "tts"], False),
            **({"interaction_metadata": origin, "webhook_id": BOT["id"]} if origin else {}),
        }


def _pings(content: str, allowed: dict | None, channel: Channel) -> list[str]:
    def is_possible(mention: re.Match) -> bool:
        roles = {str(role.id): role for role in channel.guild.roles} if channel.guild else {}
        if mention[2] and not mention[1]:
            return True
        if role := roles.get(mention[2]):
            is_everyone = role.id == channel.guild.id
            return not is_everyone and (role.mentionable or may_mention_all)
        return may_mention_all

    def notifies(mention: re.Match) -> bool:
        kind = "everyone" if not mention[2] else "roles" if mention[1] else "users"
        listed = map(str, allowed.get(kind) or [])
        return kind in (allowed.get("parse") or []) or mention[2] in listed

    may_mention_all = channel.app_permissions.mention_everyone
    possible = filter(is_possible, MENTION.finditer(content))
    return [found[0] for found in possible if allowed is None or notifies(found)]
