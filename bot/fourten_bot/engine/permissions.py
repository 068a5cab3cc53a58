"""Who may run a command, and whether its reply may be for the whole chat."""

from fourten.message import Message
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.engine.command import Command
from fourten_bot.engine.feature import Restriction
from fourten_bot.engine.turn import Turn


async def may_run(turn: Turn, command: Command) -> bool:
    """Raises RefusalError, or returns False where even a refusal would be noise in the group."""
    if command.admin:
        if not await turn.request.is_admin():
            raise RefusalError(Message("Only an admin can do that."))
    elif (await turn.community()).blocks(turn.player) and not command.for_blocked:
        if turn.reply_is_public:
            return False
        raise RefusalError(Message("The admins have blocked you from playing here."))
    return True


async def exclude(turn: Turn, player_id: str) -> None:
    """Tell the features that an admin has blocked a player, or taken them off the boards."""
    for feature in turn.features:
        if feature.on_exclusion:
            await feature.on_exclusion(turn, player_id)


async def restriction(turn: Turn) -> Restriction | None:
    for feature in turn.features:
        if feature.restriction and (found := await feature.restriction(turn)):
            return found
    return None


async def why_not_public(turn: Turn) -> Message | None:
    """None if a post may be public. Raises RefusalError if it may not even be private."""
    found = await restriction(turn)
    if found and not found.allows_private:
        raise RefusalError(found.reason)
    return found.reason if found else None
