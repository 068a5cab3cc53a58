"""Daily puzzles: schedules, posts and streaks."""

from fourten_bot.engine.feature import Feature
from fourten_bot.features.daily import commands, jobs, ranking, scoring, setup
from fourten_bot.records.schedule import schedule_slot

FEATURE = Feature(
    commands=(*commands.COMMANDS, *setup.COMMANDS),
    jobs={jobs.POST: jobs.post, jobs.TALLY: jobs.tally},
    help=[scoring.RULE],
    prefetch=[schedule_slot],
    reserved_hands=scoring.reserved_hands,
    on_answer=scoring.score_daily,
    on_presence=jobs.pause_or_resume,
    erase=ranking.erase_solver,
    lasting_keys=["daily"],
)
