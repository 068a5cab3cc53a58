"""Two bots, each with a Discord shard and Telegram, on one Redis; and what can go wrong."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random

from tests.operations.faults.forked import ForkedBot
from tests.operations.watching import health, webhook_env
from tests.support.balancer import balancer
from tests.support.discord_api import DiscordServer
from tests.support.redis_address import RedisAddress
from tests.support.redis_server import RedisServer, free_port
from tests.support.telegram_api import TelegramServer
from tests.support.waiting import until

_RECENT = 6


@dataclass
class Stage:
    discord: DiscordServer
    telegram: TelegramServer
    redis: RedisServer
    address: RedisAddress
    bots: list[ForkedBot]
    rng: Random

    async def healthy(self):
        await asyncio.gather(*(health(bot.env["FOURTEN_PORT"]) for bot in self.bots))

    async def kill_a_bot(self):
        """Starting it again, as a supervisor would, is all the help that it gets."""
        bot = self.rng.choice(self.bots)
        assert bot.running, f"A bot has exited by itself:\n{bot.log}"
        await bot.kill()
        if self.rng.random() < 0.2:
            self.telegram.fail("getMe", 503)
            self.discord.fail(self.rng.choice(["get_me", "get_commands"]), 503)
        await bot.start(ready=False)
        await health(bot.env["FOURTEN_PORT"])

    async def kill_both_bots_as_they_post(self):
        """Between a message's arrival and the bot's hearing of it."""
        posting = [(self.telegram, "sendPhoto"), (self.discord, "create_message")]
        server, method = self.rng.choice(posting)
        before = len(server.calls_to(method))
        server.hang(method, 2, applied=True)
        for _ in range(100):
            if len(server.calls_to(method)) == before:
                await asyncio.sleep(0.03)
        assert all(bot.running for bot in self.bots), "A bot has exited by itself"
        await asyncio.gather(*(bot.kill() for bot in self.bots))
        await asyncio.gather(*(bot.start(ready=False) for bot in self.bots))
        await self.healthy()

    async def kill_redis(self):
        self.redis.kill()
        await asyncio.sleep(self.rng.choice([0, 0, 0.5, 1, 4]))
        await asyncio.to_thread(self.redis.start)

    async def drop_the_gateway(self):
        await self.discord.drop_gateway(resumable=self.rng.random() < 0.7)

    async def answer_429(self):
        for server, method in self._some_methods():
            server.fail(method, 429, times=self.rng.randint(1, 2))

    async def answer_5xx(self):
        for server, method in self._some_methods():
            server.fail(method, self.rng.choice([500, 502, 503]), applied=self.rng.random() < 0.5)

    async def time_out(self):
        for server, method in self._some_methods():
            server.hang(method, applied=self.rng.random() < 0.5)

    async def redeliver(self):
        # Only confirmed ones: Telegram never sends an update ahead of its turn.
        updates = self.telegram.updates
        for update in updates.history[: len(updates.history) - len(updates.pending)][-_RECENT:]:
            self.telegram.redeliver(update)
        for interaction in list(self.discord.interactions.values())[-_RECENT:]:
            await self.discord.redeliver(interaction)

    async def stall_an_update(self):
        self.telegram.hang("getChatMember", 4)
        self.telegram.fail("getChatMember", 502)

    async def hold_a_send(self):
        self.telegram.hold(self.rng.choice(["sendMessage", "sendPhoto"]), 6)

    async def slow_the_uploads(self):
        self.discord.upload_seconds = self.telegram.upload_seconds = 3
        await asyncio.sleep(1.5)
        self.discord.upload_seconds = self.telegram.upload_seconds = 0

    async def corrupt_the_leases(self):
        """Those of jobs that are not running: a running job's is all that keeps others off it."""
        with self.redis.client() as client:
            for key in client.scan_iter("fourten:c:*:daily", 10_000):
                client.set(key.replace(b":daily", b":lease:tally"), "{", nx=True, ex=60)
            client.set("fourten:due:telegram:paced:pace", b"\xff")
            client.set("fourten:identifies:discord", "[]")
            client.zadd("fourten:due:discord:urgent", {"race:?": 0})

    async def fail_over(self):
        """A planned one: writes pause until the replica has them all, so that none is lost."""
        old = self.redis
        new = RedisServer(old.folder.with_name(f"redis-{free_port()}"), append_only=True)
        await asyncio.to_thread(new.start)
        self.redis = new
        try:
            with old.client() as primary, new.client() as replica:
                primary.config_set("repl-diskless-sync-delay", 0)
                replica.replicaof("127.0.0.1", old.port)
                await until(lambda: _has_caught_up(replica), "the replica")
                primary.execute_command("FAILOVER")
                await until(lambda: replica.info()["role"] == "master", "the failover")
                self.address.primary = new
                await self.healthy()
        finally:
            old.kill()

    def _some_methods(self):
        reading = "getWebhookInfo" if self.telegram.updates.webhook_url else "getUpdates"
        yield self.telegram, self.rng.choice([reading, "sendMessage", "sendPhoto"])
        yield self.discord, self.rng.choice(["respond", "create_message", "edit_message"])


def _has_caught_up(replica):
    info = replica.info()
    return info["master_link_status"] == "up" and not info["aof_rewrite_in_progress"]


KILLS = (Stage.kill_a_bot, Stage.kill_redis, Stage.kill_both_bots_as_they_post)
UPSETS = (
    Stage.drop_the_gateway,
    Stage.answer_429,
    Stage.answer_5xx,
    Stage.time_out,
    Stage.redeliver,
    Stage.stall_an_update,
    Stage.hold_a_send,
    Stage.slow_the_uploads,
    Stage.corrupt_the_leases,
    Stage.fail_over,
)


@asynccontextmanager
async def staged(folder: Path, rng: Random, *, webhook: bool):
    async with AsyncExitStack() as stack:
        redis = stack.enter_context(RedisServer(folder / "redis", append_only=True))
        address = await stack.enter_async_context(RedisAddress(redis))
        discord = await stack.enter_async_context(DiscordServer(shards=2))
        telegram = await stack.enter_async_context(TelegramServer())
        ports, bots = [free_port(), free_port()], []
        env = {"REDIS_URL": address.url, "DISCORD_SHARD_COUNT": "2"}
        if webhook:
            env |= webhook_env(await stack.enter_async_context(balancer(ports)))
        for shard, port in enumerate(ports):
            own = {"DISCORD_SHARD_IDS": str(shard), "FOURTEN_PORT": str(port)}
            bots.append(ForkedBot(discord, telegram, env=env | own))
            stack.push_async_callback(bots[-1].close)
            await bots[-1].start(ready=False)
        stage = Stage(discord, telegram, redis, address, bots, rng)
        stack.callback(lambda: stage.redis.kill())
        try:
            await stage.healthy()
            yield stage
        except BaseException as error:
            error.add_note("\n".join(bot.log[-4000:] for bot in bots))
            raise
