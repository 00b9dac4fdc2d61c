"""All that a module of routes needs from the rest of the server."""

from cassino.server.access import SeatAccess
from cassino.server.bodies import Body, Name, RulesBody, Selection
from cassino.server.dependencies import Language, Seated, Tables, Workers
from cassino.server.refusal import Refusal
from cassino.server.shapes import play_json, rules_json, score_json, selection_json, view_json
from cassino.server.table import FinishedHand

__all__ = [
    "Body",
    "FinishedHand",
    "Language",
    "Name",
    "Refusal",
    "RulesBody",
    "SeatAccess",
    "Seated",
    "Selection",
    "Tables",
    "Workers",
    "play_json",
    "rules_json",
    "score_json",
    "selection_json",
    "view_json",
]
