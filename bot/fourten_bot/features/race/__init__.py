"""Races and duels."""

from fourten_bot.engine.feature import Feature
from fourten_bot.features.race import answers, commands, duels, erase, followers, jobs, state, views

FEATURE = Feature(
    commands=(*commands.COMMANDS, *duels.COMMANDS, *followers.COMMANDS),
    jobs={state.RACE: jobs.advance},
    help=views.rules(),
    prefetch=[state.race_slot],
    active_puzzle=answers.open_round,
    active_post=views.open_scoreboard,
    on_answer=answers.score_answer,
    erase=erase.erase_racer,
)
