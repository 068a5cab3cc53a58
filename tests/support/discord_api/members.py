"""The REST routes for a guild's members."""

from tests.support.discord_api.model import member_payload
from tests.support.discord_api.world import World
from tests.support.loopback import Call


def get_member(world: World, call: Call) -> dict:
    return member_payload(world.people[int(call.path["user"])].profile)


def add_role(world: World, call: Call) -> None:
    [guild] = [each for each in world.guilds if each.id == int(call.path["guild"])]
    guild.member_roles.setdefault(int(call.path["user"]), []).append(int(call.path["role"]))
