"""Races and duels."""

from fourten.message import Message
from fourten_bot.engine.feature import Feature, HelpTopic
from fourten_bot.features.race import answers, commands, duels, erase, followers, jobs, state, views
from fourten_bot.records.keys import ANY_CHAT

FEATURE = Feature(
    commands=(*commands.COMMANDS, *duels.COMMANDS, *followers.COMMANDS),
    jobs={state.RACE: jobs.advance},
    help=HelpTopic("races", Message("Races"), views.rules()),
    prefetch=[state.race_slot],
    active_puzzle=answers.open_round,
    active_post=views.open_scoreboard,
    on_answer=answers.score_answer,
    at_stake=answers.is_round,
    records={
        f"{ANY_CHAT}race": state.Race,
        f"{ANY_CHAT}race:table": state.Scores,
        rf"{ANY_CHAT}race:\w+:\d+:.+": state.Entry,
    },
    erase=erase.erase_racer,
)
