"""/abacus: a learned agent works a sum."""

import asyncio

from fourten.abacus.explaining import carries
from fourten.abacus.sketch import across, sketch, stages
from fourten.abacus.sums import read_sum
from fourten.abacus.working import Working, work
from fourten.wording import counted
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import Code, Part, Reply, Strong, lines
from fourten_bot.engine.command import Command, Option
from fourten_bot.engine.permissions import why_not_public
from fourten_bot.engine.turn import Turn
from fourten_bot.pictures import AbacusAnimation

_LONGEST = 900  # the text is the animation's caption, which Telegram limits
_PHONE_WIDTH = 28
_MOST_CARRIES = 8


async def _abacus(turn: Turn) -> list[Reply]:
    task = read_sum(turn.request.text)
    if (objection := await why_not_public(turn)) and turn.reply_is_public:
        raise RefusalError(objection)
    working = await asyncio.to_thread(work, task)
    data = {"result": working.result, "moves": len(working.moves), "correct": not working.slipped}
    return [
        Reply(
            _text(working),
            private=turn.chat.private or bool(objection),
            picture=AbacusAnimation(task.text),
            data=data,
        )
    ]


def _text(working: Working) -> list[Part]:
    moves = counted(len(working.moves), "move")
    if working.slipped:
        verdict = f"The agent slipped: after {moves} its beads show {working.result}."
    else:
        verdict = f"The agent got there in {moves}."
    title, beads = f"{working.sum} = {working.expected}", _beads(working)
    room = _LONGEST - len("\n".join([title, verdict, *beads, ""]))
    return lines(Strong(title), verdict, *_carries(working, room), *map(Code, beads))


def _beads(working: Working) -> list[str]:
    """Every stage if they fit across a phone; or else the first and last, or just the last."""
    shown, fit = stages(working), across(working.start, _PHONE_WIDTH)
    if len(shown) > fit:
        shown = [shown[0], shown[-1]][-fit:]
    return sketch(shown)


def _carries(working: Working, room: int) -> list[str]:
    """The first few, in at most `room` characters."""
    sentences = carries(working)
    if not sentences and not working.slipped:
        return ["No column needed a carry or a borrow."]
    for count in range(min(len(sentences), _MOST_CARRIES), 0, -1):
        more = len(sentences) - count
        shown = sentences[:count] + ([f"And {more} more."] if more else [])
        if len("\n".join(shown)) <= room:
            return shown
    return []


COMMANDS = (
    Command(
        "abacus",
        _abacus,
        "Watch a learned agent work a sum on an abacus",
        [Option("sum", "Whole numbers with + or -, such as 478+256", required=True)],
        example="478+256",
        public=True,
    ),
)
