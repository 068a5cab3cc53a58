"""Keeping order: who may do what, where, and how often."""

from fourten import Puzzle
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import Button, Part, Role, Slash
from fourten_bot.engine.command import Command
from fourten_bot.engine.turn import Turn
from fourten_bot.features.practice.views import duration
from fourten_bot.records.community import Use

_ALWAYS = ("forgetme", "erase")


async def admitted(turn: Turn, command: Command) -> bool:
    """Refuses, or returns False where even a refusal would be noise in the group."""
    if command.admin:
        if not await turn.request.is_admin():
            raise RefusalError("Only an admin can do that.")
    elif (await turn.community()).blocks(turn.player) and command.name not in _ALWAYS:
        if turn.reply_is_public:
            return False
        raise RefusalError("The admins have blocked you from playing here.")
    return True


async def why_not_public(turn: Turn) -> str:
    """Why nothing may be posted for the whole group now; empty if it may."""
    use = await _use(turn)
    if use == "daily-only":
        raise RefusalError("This channel is only for the daily puzzle: ", Slash("daily"), ".")
    if use == "private":
        return "Public puzzles are off in this channel."
    live, cooldown = await turn.live(), (await turn.community()).cooldown
    wait = live.asked_at + cooldown - turn.now
    return f"The next public puzzle here can come in {duration(wait)}." if wait > 0 else ""


async def require_permission(turn: Turn) -> None:
    if why := await why_not_public(turn):
        raise RefusalError(why)
    who = (await turn.community()).competitions
    role = who.removeprefix("role:")
    if who != "everyone" and role not in turn.request.roles and not await turn.request.is_admin():
        others: list[Part] = [] if who == "admins" else [" and ", Role(role)]
        raise RefusalError("Only admins", *others, " can start a competition here.")


async def next_button(turn: Turn, puzzle: Puzzle) -> list[Button]:
    """The button, or an empty list where pressing it would be refused."""
    refused = await _use(turn) == "daily-only"
    return [] if refused else [Button("Next puzzle", "next", puzzle.id, style="main")]


async def _use(turn: Turn) -> Use:
    return (await turn.community()).use_of(turn.chat.channel, turn.request.parent)
