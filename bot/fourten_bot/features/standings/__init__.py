"""Leaderboards and ratings. Other features may use it."""

from fourten_bot.engine.feature import Feature
from fourten_bot.features.standings import boards, champions, leaderboard, tidying

FEATURE = Feature(
    commands=(*leaderboard.COMMANDS, *tidying.COMMANDS),
    jobs={boards.CROWN: champions.crown},
    erase=boards.erase_scores,
    lasting_keys=[r"board:\w+:all"],
)
