"""How a command is declared. Slash commands, Telegram's menu and the help all come from this."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from fourten_bot.chat.reply import Reply
from fourten_bot.engine.turn import Turn

Run: TypeAlias = Callable[[Turn], Awaitable[Sequence[Reply]]]


class Option(NamedTuple):
    name: str
    description: str
    required: bool = False
    suggest: Callable[[str], Sequence[str]] | None = None
    """Completions for what has been typed so far."""
    kind: Literal["text", "player", "role"] = "text"
    """A player arrives as the request's `other`, and a role as `role:ID` in its text."""


@dataclass(frozen=True)
class Command:
    name: str
    run: Run
    summary: str = ""
    """Without one, the command is reached only by buttons."""
    options: Sequence[Option] = ()
    example: str = ""
    public: bool = False
    """Whether its reply is usually for the whole chat."""
    in_place: bool = False
    """Whether its button can be answered inside a Telegram group, by a pop-up or an edit."""
    by_link: bool = False
    """Whether a link may run it. Anyone can send anyone a link, so it must cost nothing."""
    admin: bool = False
    installed: bool = False
    """Whether it needs the bot itself in the chat, and not just in the player's apps."""
    nested_as: str = ""
    """Its name where a command with subcommands cannot itself be used."""
    form: str = ""
    """Where the platform has forms, its button opens one that is sent to this command."""

    @property
    def names_a_player(self) -> bool:
        return any(option.kind == "player" for option in self.options)
