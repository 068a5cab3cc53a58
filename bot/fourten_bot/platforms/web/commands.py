"""Running what a board sends, as the chat account's own command."""

import asyncio
import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypedDict, cast
from weakref import WeakValueDictionary

from pydantic import BaseModel, Field

from fourten import Puzzle, PuzzleError
from fourten.games import puzzle_from_id
from fourten_bot.chat.messenger import LaterError
from fourten_bot.chat.reply import Button, Code, Reply, lines
from fourten_bot.chat.request import Chat, Request
from fourten_bot.engine.engine import Engine
from fourten_bot.features.board.playing import REPEAT_SECONDS, LastResponse, last_response_slot
from fourten_bot.features.board.progress import Shown, shown
from fourten_bot.features.practice.dealing import prepared
from fourten_bot.features.practice.hint import close_button
from fourten_bot.features.practice.views import play_buttons, puzzle_button, statement
from fourten_bot.platforms.telegram.addresses import PLATFORM as TELEGRAM
from fourten_bot.platforms.web.puzzle_view import PuzzleView, puzzle_view
from fourten_bot.platforms.web.rendering import ReplyView, lines_of, plain, reply_view
from fourten_bot.platforms.web.sessions import Session
from fourten_bot.records.live_puzzles import live_slot
from fourten_bot.store.base import StoreError
from fourten_bot.store.transaction import Transaction

_IN_THE_GROUP = frozenset({"daily", "enter"})
_REPEATABLE = _IN_THE_GROUP | {
    *("resume", "facts", "hints", "giveup", "keep", "result", "stats", "rushrules", "rushresult"),
}
"""Running one of these twice changes nothing."""
ALLOWED = _REPEATABLE | {
    *("puzzle", "next", "like", "learn", "rush", "skip", "hint", "howclose", "check", "reveal"),
}


class Sent(BaseModel):
    id: str = Field(min_length=8, max_length=64)
    """The page sends a request again under the same id until it has an answer."""
    command: str
    puzzle: str = Field("", max_length=64)
    text: str = Field("", max_length=2000)


class Response(TypedDict):
    refused: bool
    puzzle: PuzzleView | None
    replies: list[ReplyView]


class Commands:
    def __init__(self, engine: Engine, announce: Callable[[Session, Chat, Reply], None]) -> None:
        self._engine, self._announce = engine, announce
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def run(self, session: Session, sent: Sent, arrived_at: float) -> Response:
        """Raises LaterError if the same request should be sent again."""
        async with self._queues.setdefault(session.player.key, asyncio.Lock()):
            return await self._run(session, sent, arrived_at)

    async def _run(self, session: Session, sent: Sent, arrived_at: float | None = None) -> Response:
        request = replace(await self._request(session, sent), arrived_at=arrived_at)
        (replies, _), status = await self._engine.handle_with_status(request)
        if status in ("store_failed", "limited"):
            raise LaterError
        if status == "duplicate":
            return await self._as_before(session, sent)
        own = []
        for reply in replies:
            if reply.to and not reply.to.private:
                self._announce(session, reply.to, reply)
            else:
                own.append(reply)
        response = await self._response(session, request, own, refused=status != "ok")
        if request.update:
            await self._remember(session, LastResponse(request=sent.id, text=json.dumps(response)))
        return response

    async def _request(self, session: Session, sent: Sent) -> Request:
        request = Request(
            session.chat if sent.command in _IN_THE_GROUP else session.private_chat,
            session.player,
            sent.command,
            sent.text,
            puzzle=sent.puzzle,
            locale=session.locale,
            via=session.group if await self._is_the_groups(session, sent.puzzle) else None,
            update="" if sent.command in _REPEATABLE else f"board {sent.id}",
            redelivery_seconds=REPEAT_SECONDS,
            whole_seconds=session.player.platform == TELEGRAM,
        )
        # As a field, so that no part of an answer is taken to name another puzzle.
        return (
            replace(request, options={"answer": sent.text}) if sent.command == "check" else request
        )

    async def _is_the_groups(self, session: Session, puzzle_id: str) -> bool:
        if not (session.group and puzzle_id):
            return False
        live = await Transaction(self._engine.store).get(live_slot(session.group))
        return puzzle_id in (session.puzzle, *(post.puzzle for post in live.posts))

    async def _remember(self, session: Session, last: LastResponse) -> None:
        async def put(tx: Transaction) -> None:
            tx.put(last_response_slot(session.player), last)

        with suppress(StoreError):  # the command has counted, so its answer must go out
            await self._engine.transact(put)

    async def _as_before(self, session: Session, sent: Sent) -> Response:
        """The first answer or, if its process died before keeping it, the puzzle as it stands."""
        slot = last_response_slot(session.player)
        last = await Transaction(self._engine.store).find_readable(slot)
        if last and last.request == sent.id:
            return cast("Response", json.loads(last.text))
        return await self._run(session, Sent(id=sent.id, command="resume"))

    async def _response(
        self, session: Session, request: Request, replies: Sequence[Reply], *, refused: bool
    ) -> Response:
        language, puzzle = session.language, await _puzzle_in_play(request, replies)
        if not puzzle:
            views = [reply_view(r, language, lambda _: False, _is_allowed) for r in replies]
            return Response(refused=refused, puzzle=None, replies=views)
        state = await shown(session.reader(self._engine, request.chat), puzzle)
        if not state.revealed and any(_solves(puzzle, reply) for reply in replies):
            # Also if it was first solved before this round or daily began.
            state = state._replace(solved=True, answer=state.answer or request.text)
        view = puzzle_view(puzzle, state, language)
        drawn = lines(
            Code(puzzle.text), statement(puzzle), state.mode.title if state.mode else None
        )
        on_the_board = set(map(plain, lines_of(drawn, language)))
        hints = tuple(each["text"] for each in view["hints"])
        views = [
            reply_view(
                reply,
                language,
                lambda text: text in on_the_board or text.endswith(hints),
                partial(_is_offered, puzzle, state),
            )
            for reply in replies
        ]
        return Response(refused=refused, puzzle=view, replies=views)


async def _puzzle_in_play(request: Request, replies: Sequence[Reply]) -> Puzzle | None:
    """The one that was dealt, or else the one that was sent. A rush's result leaves none."""
    if any("rush_best" in reply.data for reply in replies):
        return None
    try:
        dealt = next((reply.puzzle for reply in replies if reply.puzzle), None)
        return await prepared(dealt or puzzle_from_id(request.puzzle))
    except PuzzleError:
        return None


def _solves(puzzle: Puzzle, reply: Reply) -> bool:
    return bool(reply.checked and reply.checked.puzzle == puzzle and reply.checked.verdict.correct)


def _is_allowed(button: Button) -> bool:
    """The page shares a result itself."""
    return button.command in ALLOWED or button.style == "share"


def _is_offered(puzzle: Puzzle, state: Shown, button: Button) -> bool:
    """Not if the board has it anyway, or if it would lead away from a race."""
    if state.solved and state.mode and state.mode.name == "race":
        return False
    return _is_allowed(button) and button not in [
        *play_buttons(puzzle),
        *(puzzle_button(each, puzzle) for each in ("facts", "hints")),
        close_button(puzzle),
        *(state.mode.buttons if state.mode else ()),
    ]
