"""The channel of a player's direct messages, on a platform where opening one is limited."""

from fourten_bot.chat.request import Player
from fourten_bot.records import keys
from fourten_bot.store.transaction import DAY, Record, Slot


class DirectChannel(Record):
    id: int


def direct_channel_slot(player: Player, bot_id: int) -> Slot[DirectChannel]:
    return Slot(keys.of_player(player, f"channel:{bot_id}"), DirectChannel, 400 * DAY)
