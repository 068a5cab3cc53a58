"""Every key of every answer is in /openapi.json, with its type."""

import jsonschema
import pytest

import fourten
from fourten.games import GAMES

UNSOLVABLE = ["1111", "1 1 2 2 3 3 = 999"]


def requests_about(puzzle):
    yield from (("solve", {"puzzle": puzzle, "rate": rate}) for rate in (True, False))
    for answer in [*fourten.solve(puzzle).solutions[:1], "1+2", "?"]:
        yield "check", {"puzzle": puzzle, "answer": answer}
    for route in ("hint", "coach"):
        yield from ((route, {"puzzle": puzzle, "step": step}) for step in range(1, 8))


@pytest.mark.parametrize("puzzle", [*(game.example for game in GAMES), *UNSOLVABLE])
async def test_no_answer_has_a_key_that_the_schema_lacks(api, puzzle):
    spec = (await api.get("/openapi.json")).json()
    for schema in spec["components"]["schemas"].values():
        schema["additionalProperties"] = False
    others = [("equation-map", {}), *(("puzzle", {"game": game.name}) for game in GAMES)]
    answered = set()
    for route, query in [*requests_about(puzzle), *others]:
        response = await api.get(f"/v1/{route}", params=query)
        status = "200" if response.is_success else "4XX"
        declared = spec["paths"][f"/v1/{route}"]["get"]["responses"][status]
        schema = declared["content"]["application/json"]["schema"]
        jsonschema.validate(response.json(), schema | {"components": spec["components"]})
        answered |= {f"/v1/{route}"} if response.is_success else set()
    assert answered == set(spec["paths"])
