"""The published schema, as an independent validator reads it."""

import copy
import json
import unittest
from pathlib import Path

from jsonschema import Draft7Validator

SCHEMA = json.loads(Path("docs/arcade.schema.json").read_text())
GAMES = {path.stem: json.loads(path.read_text()) for path in Path("games/arcade/games").iterdir()}


def wrong_places(game: object) -> list[list[str | int]]:
    return [list(error.absolute_path) for error in Draft7Validator(SCHEMA).iter_errors(game)]


class SchemaTest(unittest.TestCase):
    def test_it_is_a_schema(self) -> None:
        Draft7Validator.check_schema(SCHEMA)

    def test_the_built_in_games_fit(self) -> None:
        self.assertEqual(len(GAMES), 7)
        for name, game in GAMES.items():
            self.assertEqual(wrong_places(game), [], name)

    def test_mistakes_are_found_where_they_are(self) -> None:
        mistakes: list[tuple[object, list[str | int]]] = [
            ({"type": "Muvement"}, ["type"]),
            ({"type": "Movement", "sped": 1}, []),
            ({"type": "Movement", "speed": 1e6}, ["speed"]),
            ({"type": "MoveTowards"}, []),
            ({"type": "Rotate", "when": [{"type": "input", "key": "q"}]}, ["when", 0, "key"]),
        ]
        for component, place in mistakes:
            game = copy.deepcopy(GAMES["kaboom"])
            game["objects"][0]["components"] = [component]
            self.assertEqual(wrong_places(game), [["objects", 0, "components", 0, *place]])


if __name__ == "__main__":
    unittest.main()
