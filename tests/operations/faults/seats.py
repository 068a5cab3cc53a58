"""A person in a chat, on either platform. Each sends a command once and never repeats it."""

import re
from contextlib import suppress

from fourten_bot.chat.request import Chat, Player
from fourten_bot.platforms.telegram.addresses import chat_of

APOLOGY = "I could not reach my records"
_PUZZLE = re.compile(r"\d \d \d \d = [^·\n]*[^·\s]")


def puzzle_in(text):
    found = _PUZZLE.search(text)
    return found and found[0]


class TelegramSeat:
    queues = True
    """Whether the platform keeps what is sent while the bot is down."""

    def __init__(self, server, name):
        self.server, self.name, self.person = server, name, server.user(name)
        self.player = Player("telegram", str(self.person.id))
        self.person.private.bot_status = "member"
        self.sit(self.person.private)

    def new_group(self):
        return self.server.group(admins=[self.person], bot_admin=True)

    def sit(self, place):
        self.place, self.chat = place, chat_of(place.id)

    async def send(self, command, **options):
        return self.person.say(" ".join([f"/{command}", *options.values()]), self.place).date

    def lobby(self):
        return next((m for m in self.place.bot_messages if "Start now" in m.labels), None)

    async def press(self, message, label):
        with suppress(TimeoutError):
            await self.person.press(message, label)

    def public(self):
        """Each of the bot's messages here, with the time at which it was sent."""
        return [(each.text, each.date) for each in self.place.bot_messages]

    def heard(self):
        places = {self.place, self.person.private}
        texts = (each.text for place in places for each in place.bot_messages)
        # In a group, a reply starts with the name of the player whom it is for.
        return [text for text in texts if not re.match(rf"(?!{self.name} )P\d+ · ", text)]


class DiscordSeat:
    queues = False

    def __init__(self, server, name):
        self.server, self.name, self.person = server, name, server.user(name)
        self.player = Player("discord", str(self.person.id))
        self.place = self.person.dm

    def new_group(self):
        return self.server.guild(admins=[self.person]).channel

    def sit(self, place):
        self.place, self.chat = place, Chat("discord", str(place.guild.id), str(place.id))

    async def send(self, command, **options):
        with suppress(TimeoutError):  # "The application did not respond"
            name = command.replace("daily ", "daily-admin ")
            await self.person.slash(name, self.place, wait=False, **options)

    def lobby(self):
        return next((m for m in self.place.messages if "Start now" in m.labels), None)

    async def press(self, message, label):
        with suppress(TimeoutError):
            await self.person.press(message, label, wait=False)

    def public(self):
        return [(_plain(each.text), None) for each in self.place.messages]

    def heard(self):
        return [_plain(each.text) for each in self.place.seen_by(self.person)]


def _plain(markdown):
    return re.sub(r"\*\*|[`\\]", "", markdown)
