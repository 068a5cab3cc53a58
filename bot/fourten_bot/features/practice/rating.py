"""A player's puzzle rating in each game, in the units of `Game.hardness`.

A first attempt is a match against the puzzle, whose own strength is fixed.
"""

import math

from fourten.games import Game
from fourten_bot.records.profile import Profile, PuzzleRating

SUCCESS = 0.75
"""How often a player should solve a deal unaided."""
_BETA, _START_SIGMA, _LEAST_SIGMA, _PUZZLE_SIGMA = 0.55, 1.0, 0.6, 0.01
"""The floor keeps the rating moving as a player improves, and corrects for the model's slope."""
_HISTORY_KEPT = 30


def _margin(sigma: float) -> float:
    """How far below a rating a puzzle must be, for the model to predict SUCCESS."""
    return math.sqrt(sigma**2 + 2 * _BETA**2) * math.log(SUCCESS / (1 - SUCCESS))


def rating_in(profile: Profile, game: Game) -> PuzzleRating:
    start = profile.skill / 100 + _margin(_START_SIGMA)
    return profile.ratings.get(game.name) or PuzzleRating(mu=start, sigma=_START_SIGMA)


def suitable_hardness(rating: PuzzleRating) -> float:
    return rating.mu - _margin(rating.sigma)


def shown(rating: PuzzleRating) -> int:
    """About 1,000 at first, and 200 more for each level."""
    return round(620 + 200 * rating.mu)


def after_attempt(profile: Profile, game: Game, hardness: float, *, unaided: bool) -> Profile:
    from openskill.models import PlackettLuce  # slow to import

    before, model = rating_in(profile, game), PlackettLuce(beta=_BETA, tau=0)
    teams = [[model.rating(before.mu, before.sigma)], [model.rating(hardness, _PUZZLE_SIGMA)]]
    [player], _ = model.rate(teams, ranks=[1, 2] if unaided else [2, 1])
    after = PuzzleRating(mu=round(player.mu, 4), sigma=round(max(player.sigma, _LEAST_SIGMA), 4))
    history = (*(before.history or [shown(before)]), shown(after))[-_HISTORY_KEPT:]
    others = {name: each for name, each in profile.ratings.items() if name != game.name}
    return profile.but(ratings={**others, game.name: after.but(history=history)})
