"""Races and duels."""

from fourten.message import Message
from fourten_bot.engine.feature import Feature, HelpTopic
from fourten_bot.features.race import answers, commands, duels, erase, followers, jobs, state, views

FEATURE = Feature(
    commands=(*commands.COMMANDS, *duels.COMMANDS, *followers.COMMANDS),
    jobs={state.RACE: jobs.advance},
    help=HelpTopic("races", Message("Races"), views.rules()),
    prefetch=[state.race_slot],
    active_puzzle=answers.open_round,
    active_post=views.open_scoreboard,
    on_answer=answers.score_answer,
    at_stake=answers.is_round,
    erase=erase.erase_racer,
)
