"""/pack add, /pack remove and /pack."""

import re
from collections.abc import Iterator

from fourten.message import Message, plural
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import Code, Name, Reply, Slash, lines
from fourten_bot.chat.request import Attachment
from fourten_bot.engine.command import Arguments, Command, Option, whole_text
from fourten_bot.engine.turn import Turn
from fourten_bot.features.packs.cells import text_of
from fourten_bot.features.packs.reading import Reading, read_pack
from fourten_bot.features.practice.views import names_and_more
from fourten_bot.parsing.pack_names import BAD_NAME, read_pack_name
from fourten_bot.records.packs import Pack, pack_list_slot, pack_slot, required_pack
from fourten_bot.threads import DEALING

_MOST_PACKS, _MOST_KILOBYTES = 25, 500
_MOST_FAULTS, _MOST_NUMBERS = 5, 30
_MORE_NAME = re.compile(r"\d\d?(?:\n| \d{4}\b)|(?:20[2-4]\d|[^\W\d][^\d,;\t]*\d{0,2})\n")
"""As after `year` in `year 5`, which must not be taken for a puzzle or a title."""


def _read_name_and_puzzles(text: str) -> Arguments:
    """Line 1 is the first after the name's, unless a puzzle stands beside the name."""
    first, _, below = text.strip().partition("\n")
    name, _, beside = first.strip().replace("\t", " ", 1).partition(" ")
    if re.fullmatch(r"\d{4}\W?", name) or _MORE_NAME.match(beside.strip() + "\n" * bool(below)):
        raise RefusalError(BAD_NAME)
    puzzles = f"{beside}\n{below}" if beside.strip() else below
    return {"name": read_pack_name(name), "puzzles": puzzles}


async def _add(turn: Turn, name: str, puzzles: str = "") -> list[Reply]:
    tx, file = turn.tx, turn.request.attachment
    listed = await tx.get(pack_list_slot(turn.chat))
    if name in listed.sizes and await tx.find_readable(pack_slot(turn.chat, name)):
        raise RefusalError(
            Message(
                "There is a pack called {name} already. Use another name, or {remove} first.",
                name=Name(name),
                remove=Slash("pack remove"),
            )
        )
    if len(listed.sizes) >= _MOST_PACKS:
        raise RefusalError(Message("There can be {limit} packs here at most.", limit=_MOST_PACKS))
    if file and puzzles.strip():
        raise RefusalError(Message("With a file, give only the name: one word, such as year-5."))
    reading = await DEALING.run(read_pack, await _text_of(file) if file else puzzles)
    _require_whole(reading)
    ids = tuple(puzzle.id for puzzle in reading.puzzles)
    tx.put(pack_slot(turn.chat, name), Pack(puzzles=ids, edition=f"{turn.rng.getrandbits(32):x}"))
    tx.put(pack_list_slot(turn.chat), listed.but(sizes={**listed.sizes, name: len(ids)}))
    return [_saved(name, reading)]


async def _text_of(file: Attachment) -> str:
    if file.size > _MOST_KILOBYTES * 1000:
        raise RefusalError(Message("A file can be {limit} kB at most.", limit=_MOST_KILOBYTES))
    return text_of(await file.read())


def _require_whole(reading: Reading) -> None:
    if faults := list(reading.faults.items()):
        named = (Message("Line {line}: {fault}", line=n, fault=f) for n, f in faults[:_MOST_FAULTS])
        others = [line for line, _ in faults[_MOST_FAULTS:]]
        more = Message("Also wrong: {lines}.", lines=_line_numbers(others)) if others else None
        advice = Message("Nothing was saved. Mend these lines, and send it all again.")
        raise RefusalError(*lines(advice, *named, more))
    if not reading.puzzles:
        raise RefusalError(
            Message(
                "I found no puzzles. Paste them after the name, as in {add} year-5 1234, 1158 no +"
                ", or attach a text or CSV file.",
                add=Slash("pack add"),
            )
        )


def _saved(name: str, reading: Reading) -> Reply:
    """It shows what was understood, so that a misreading does not go unseen."""
    count, first = len(reading.puzzles), [Code(each.text) for each in reading.puzzles[:3]]
    text = lines(
        plural(
            "Saved {name}, with {count:,} puzzle: {first}",
            "Saved {name}, with {count:,} puzzles: {first}",
            count,
            name=Name(name),
            first=names_and_more(first, count),
        ),
        *_remarks(reading),
        Message(
            "{puzzle} pack {name} goes through it.",
            puzzle=Slash("puzzle"),
            name=Code(name, verbatim=True),
        ),
    )
    return Reply(text)


def _remarks(reading: Reading) -> Iterator[Message]:
    if reading.headings:
        yield Message("Left out as headings: {lines}.", lines=_line_numbers(reading.headings))
    if reading.ignored:
        names = names_and_more(list(map(Name, reading.ignored[:6])), len(reading.ignored))
        yield Message(
            "Columns left out: {names}. To use one, name it target or banned.", names=names
        )
    if reading.padded:
        yield Message(
            "Read with the leading zero that spreadsheets drop: {lines}.",
            lines=_line_numbers(reading.padded),
        )


def _line_numbers(numbers: list[int]) -> Message:
    shown = names_and_more(list(map(str, numbers[:_MOST_NUMBERS])), len(numbers))
    return plural("line {numbers}", "lines {numbers}", len(numbers), numbers=shown)


async def _remove(turn: Turn, name: str) -> list[Reply]:
    tx, listed = turn.tx, await turn.tx.get(pack_list_slot(turn.chat))
    if name not in listed.sizes:
        await required_pack(tx, turn.chat, name)
    tx.delete(pack_slot(turn.chat, name))
    sizes = {each: size for each, size in listed.sizes.items() if each != name}
    tx.put(pack_list_slot(turn.chat), listed.but(sizes=sizes))
    text = Message(
        "Removed {name}. A daily or an event that uses it has the usual puzzles, until you add a "
        "pack of that name.",
        name=Name(name),
    )
    return [Reply([text])]


def _read_no_action(text: str) -> Arguments:
    if text.lower() not in ("", "list"):
        raise RefusalError(
            Message(
                "Use {add} NAME to make a pack, or {puzzle} pack NAME to play one.",
                add=Slash("pack add"),
                puzzle=Slash("puzzle"),
            )
        )
    return {}


async def _list(turn: Turn) -> list[Reply]:
    sizes = (await turn.tx.get(pack_list_slot(turn.chat))).sizes
    rows = [
        plural("{name} · {count:,} puzzle", "{name} · {count:,} puzzles", size, name=Name(name))
        for name, size in sizes.items()
    ]
    advice = Message("{add} NAME makes a pack of your own puzzles.", add=Slash("pack add"))
    return [Reply(lines(*rows, advice))]


_NAME = Option("name", Message("One word, such as year-5"), required=True, parse=read_pack_name)
COMMANDS = (
    Command(
        "pack",
        _list,
        Message("List the packs of your own puzzles"),
        read_text=_read_no_action,
        useful_in="group",
        admin=True,
        installed=True,
        nested_as="pack list",
    ),
    Command(
        "pack add",
        _add,
        Message("Save your own puzzles as a pack"),
        [
            _NAME,
            Option("file", Message("A text or CSV file, a puzzle a line"), kind="file"),
            Option("puzzles", Message("Or paste them, such as 1234, 1158 no +"), parse=str),
        ],
        example=Message("year-5 1234, 1158"),
        read_text=_read_name_and_puzzles,
        verbatim=True,
        useful_in="group",
        admin=True,
        installed=True,
    ),
    Command(
        "pack remove",
        _remove,
        Message("Delete a pack"),
        [_NAME],
        example=Message("year-5"),
        read_text=whole_text("name", read_pack_name),
        verbatim=True,
        useful_in="group",
        admin=True,
        installed=True,
    ),
)
