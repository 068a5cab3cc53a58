"""The register of jobs. Queues in stores hold these names."""

from fourten_bot.engine.jobs import Handler
from fourten_bot.features.daily import jobs as posting
from fourten_bot.features.privacy import retention as presence
from fourten_bot.features.race import jobs as running
from fourten_bot.features.race import state
from fourten_bot.records import schedule

HANDLERS: dict[str, Handler] = {
    schedule.POST.name: posting.post,
    schedule.TALLY.name: posting.tally,
    presence.EXPIRE.name: presence.expire,
    state.RACE.name: running.advance,
}
