"""A person's rating. The results stay with the person, who sends them all each time."""

from collections.abc import Mapping, Sequence
from typing import Literal

from pydantic import Field
from typing_extensions import TypedDict

from cassino.api.bodies import Body
from cassino.api.registry import operation
from cassino.coach.skill import LEVEL_RATINGS, chance_against, even_level, history_of

MOST_RESULTS = 2000


class RatedGame(Body):
    level: Literal[*LEVEL_RATINGS]  # type: ignore[valid-type]
    won: bool


class RatedGames(Body):
    games: list[RatedGame] = Field(max_length=MOST_RESULTS)


class SkillJson(TypedDict):
    rating: int
    deviation: int


class RatingJson(TypedDict):
    """`history` begins before the first game. `chances` are of winning a game against each level."""

    history: Sequence[SkillJson]
    levels: Mapping[str, int]
    chances: Mapping[str, float]
    even_level: str


@operation("POST", "/api/rating", heavy=True)
def rating(body: RatedGames) -> RatingJson:
    """The rating from games against the levels, oldest first."""
    history = history_of((game.level, game.won) for game in body.games)
    return {
        "history": [{"rating": round(each.rating), "deviation": round(each.deviation)} for each in history],
        "levels": LEVEL_RATINGS,
        "chances": {level: round(chance_against(history[-1].rating, level), 2) for level in LEVEL_RATINGS},
        "even_level": even_level(history[-1]),
    }
