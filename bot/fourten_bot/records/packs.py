"""A community's own lists of puzzles, and how far each use of one has got."""

from contextlib import suppress

from pydantic import Field

from fourten import Puzzle
from fourten.games import puzzle_from_id
from fourten.message import Message, listing
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import Name, Slash
from fourten_bot.chat.request import Chat
from fourten_bot.records import keys
from fourten_bot.records.values import PuzzleId, is_puzzle_id
from fourten_bot.store.base import CorruptRecordError
from fourten_bot.store.transaction import DAY, Record, Slot, Transaction


class Pack(Record):
    puzzles: tuple[PuzzleId, ...] = Field(min_length=1)
    edition: str
    """Tells it from an earlier pack of the same name."""


class PackList(Record):
    sizes: dict[str, int] = {}
    """By name."""


class PackPosition(Record):
    edition: str = ""
    next: int = 0


def pack_slot(chat: Chat, name: str) -> Slot[Pack]:
    return Slot(keys.of_community(chat, f"pack:{name}:puzzles"), Pack, None)


def pack_list_slot(chat: Chat) -> Slot[PackList]:
    return Slot(keys.of_community(chat, "packs"), PackList, None)


def position_slot(chat: Chat, name: str, use: str) -> Slot[PackPosition]:
    """Each channel has one for each use, such as its races."""
    return Slot(keys.of_chat(chat, f"position:{use}:{name}"), PackPosition, 400 * DAY)


async def required_pack(tx: Transaction, chat: Chat, name: str) -> Pack:
    if pack := await tx.find(pack_slot(chat, name)):
        return pack
    if names := [each for each in (await tx.get(pack_list_slot(chat))).sizes if each != name]:
        known = listing(map(Name, names))
        raise RefusalError(Message("There is no such pack here, only {packs}.", packs=known))
    if chat.private:
        raise RefusalError(Message("There are no packs here. For a group's, ask in that group."))
    raise RefusalError(
        Message("There are no packs here. An admin can make one with {add}.", add=Slash("pack add"))
    )


async def take_next(
    tx: Transaction, pack: Pack, slot: Slot[PackPosition], after: Puzzle | None = None
) -> tuple[int, Puzzle]:
    """The next puzzle and its number. After the last, the pack starts again.

    With `after`, it is the one that follows that, and the position never moves back.
    """
    position, size = await tx.get(slot), len(pack.puzzles)
    at = reached = position.next % size if position.edition == pack.edition else 0
    if after and pack.puzzles.count(after.id) == 1:
        at = (pack.puzzles.index(after.id) + 1) % size
    tx.put(slot, PackPosition(edition=pack.edition, next=max(at + 1, reached)))
    if not is_puzzle_id(pack.puzzles[at]):
        raise CorruptRecordError(f"pack:{slot.key.rpartition(':')[2]}")
    return at + 1, puzzle_from_id(pack.puzzles[at])


async def next_if_any(tx: Transaction, chat: Chat, name: str, use: str) -> Puzzle | None:
    """None if no pack is named, or it has been removed or is damaged."""
    pack = await tx.find_readable(pack_slot(chat, name)) if name else None
    with suppress(CorruptRecordError):
        return (await take_next(tx, pack, position_slot(chat, name, use)))[1] if pack else None
    return None
