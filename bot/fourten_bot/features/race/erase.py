"""Removing a player from a chat's race."""

from fourten_bot.chat.request import Chat, Player
from fourten_bot.features.race import state
from fourten_bot.store.base import Unrank
from fourten_bot.store.transaction import Transaction

_ALL = 1_000_000


async def erase_racer(tx: Transaction, chat: Chat, player: Player, _now: float) -> None:
    tx.write(Unrank(state.followers_key(chat), player.id))
    if not (race := await tx.find(state.race_slot(chat))):
        return
    if await tx.find(state.entry_slot(chat, race, player.id)):
        tx.delete(state.entry_slot(chat, race, player.id))
        log = state.log_key(chat, race)
        lines = [line for line, _ in await tx.store.ranked(log, _ALL)]
        tx.write(*(Unrank(log, line) for line in lines if line.startswith(f"{player.id}:")))
    nobody = state.Duellist(id="", name="")
    duellists = tuple(nobody if player.is_called(each.id) else each for each in race.duellists)
    starter = "" if race.starter == player.id else race.starter
    if (duellists, starter) != (race.duellists, race.starter):
        tx.put(state.race_slot(chat), race.but(duellists=duellists, starter=starter))
    scores = await tx.get(state.scores_slot(chat))
    if player.id in scores.standings:
        standings = {each: old for each, old in scores.standings.items() if each != player.id}
        placed = tuple(each for each in scores.last_round if each.player != player.id)
        tx.put(state.scores_slot(chat), scores.but(standings=standings, last_round=placed))
