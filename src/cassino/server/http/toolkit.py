"""All that a module of routes needs from the rest of the server."""

from cassino.api.bodies import Body, Name, RulesBody, Selection
from cassino.api.shapes.plays import play_json
from cassino.api.shapes.results import score_json
from cassino.api.shapes.rules import rules_json
from cassino.api.shapes.views import selection_json, view_json
from cassino.server.http.access import SeatAccess
from cassino.server.http.dependencies import Language, Seated, Tables, Workers
from cassino.tables.refusal import Refusal
from cassino.tables.table import FinishedHand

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
