"""/forgetme: erasing a player everywhere, in one transaction."""

from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import Button, Reply, Slash
from fourten_bot.chat.request import Chat, Player
from fourten_bot.engine.command import Command, Option
from fourten_bot.engine.jobs import queue_key
from fourten_bot.engine.turn import Turn
from fourten_bot.features.daily.ranking import KEPT_DAYS
from fourten_bot.features.privacy.retention import EXPIRE
from fourten_bot.features.race import state
from fourten_bot.features.standings.boards import BOARDS, keys_in_use, today_in
from fourten_bot.records import keys
from fourten_bot.records.community import community_slot, handle_slot, member_slot, memberships_key
from fourten_bot.records.live_puzzles import live_slot
from fourten_bot.records.schedule import POST, TALLY, schedule_slot, solvers_key
from fourten_bot.store.base import Delete, Unrank
from fourten_bot.store.transaction import Transaction

_ALL = 1_000_000


async def _forgetme(turn: Turn) -> list[Reply]:
    if turn.request.text.lower() in ("yes", "confirm"):
        return await _erase(turn)
    if turn.reply_is_public:
        return [Reply(["Let us do that in private."], buttons=[[Button("Forget me", "forget")]])]
    return await _ask(turn)


async def _ask(_turn: Turn) -> list[Reply]:
    question = "Erase your hints, streak, points and ratings, in every chat? It cannot be undone. "
    button = Button("Yes, erase everything", "erase", style="danger")
    return [
        Reply(
            [question, "Press the button, or use ", Slash("forgetme"), " yes."], buttons=[[button]]
        )
    ]


async def _erase(turn: Turn) -> list[Reply]:
    tx, player = turn.tx, turn.player
    if player.anonymous:
        raise RefusalError("I cannot tell who you are while you post as the chat.")
    for key, _ in await tx.store.ranked(memberships_key(player), _ALL):
        chat = Chat.from_key(key)
        await _from_community(tx, chat, player, turn.now)
        await _from_chat(tx, chat, player)
        await _from_race(tx, chat, player)

    private = Chat(player.platform, f"@{player.id}")
    channels = {"", *(await tx.get(community_slot(private))).daily_channels}
    for job in (POST, TALLY, EXPIRE, state.RACE):
        entries = (f"{job.name}:{player.platform}:@{player.id}:{channel}" for channel in channels)
        tx.write(*(Unrank(queue_key(player.platform, job.lane), entry) for entry in entries))
    for prefix in (keys.of_player(player), keys.of_community(private)):
        tx.write(*map(Delete, await tx.store.scan(prefix)))
    return [Reply(["Done. I keep nothing about you now."], replaces=turn.request.pressed)]


async def _from_community(tx: Transaction, chat: Chat, player: Player, now: float) -> None:
    if member := await tx.find(member_slot(chat, player.id)):
        tx.delete(member_slot(chat, player.id))
        tx.delete(handle_slot(chat, member.handle))
        today = await today_in(tx, chat, now)
        tx.write(*(Unrank(key, player.id) for b in BOARDS for key in keys_in_use(chat, b, today)))
    community = await tx.get(community_slot(chat))
    if player.id in community.blocked:
        # The block itself is the admins', and must not be a way out of it.
        blocked = {**community.blocked, player.id: ""}
        tx.put(community_slot(chat), community.but(blocked=blocked))


async def _from_chat(tx: Transaction, chat: Chat, player: Player) -> None:
    live = await tx.get(live_slot(chat))
    posts = tuple(post.but(by="") if post.by == player.id else post for post in live.posts)
    if posts != live.posts:
        tx.put(live_slot(chat), live.but(posts=posts))
    if day := (await tx.get(schedule_slot(chat))).day:
        numbers = range(day.number - KEPT_DAYS - 3, day.number + 1)
        tx.write(*(Unrank(solvers_key(chat, number), player.id) for number in numbers))
    tx.write(Delete(keys.of_chat(chat, keys.FEED)))


async def _from_race(tx: Transaction, chat: Chat, player: Player) -> None:
    tx.write(Unrank(state.followers_key(chat), player.id))
    if not (race := await tx.find(state.race_slot(chat))):
        return
    if await tx.find(state.entry_slot(chat, race, player.id)):
        tx.delete(state.entry_slot(chat, race, player.id))
        log = state.log_key(chat, race)
        lines = [line for line, _ in await tx.store.ranked(log, _ALL)]
        tx.write(*(Unrank(log, line) for line in lines if line.startswith(f"{player.id}:")))
    nobody = state.Duellist(id="", name="")
    duellists = tuple(nobody if player.answers_to(each.id) else each for each in race.duellists)
    starter = "" if race.starter == player.id else race.starter
    if (duellists, starter) != (race.duellists, race.starter):
        tx.put(state.race_slot(chat), race.but(duellists=duellists, starter=starter))
    table = await tx.get(state.scores_slot(chat))
    if player.id in table.standings:
        standings = {each: old for each, old in table.standings.items() if each != player.id}
        placed = tuple(each for each in table.last_round if each.player != player.id)
        tx.put(state.scores_slot(chat), table.but(standings=standings, last_round=placed))


COMMANDS = (
    Command(
        "forgetme",
        _forgetme,
        "Erase all that I keep about you",
        [Option("confirm", "yes, to skip the question")],
    ),
    Command("forget", _ask, by_link=True),
    Command("erase", _erase),
)
