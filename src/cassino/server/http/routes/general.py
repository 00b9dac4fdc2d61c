"""Routes that concern no table."""

from dataclasses import asdict
from importlib.metadata import version
from typing import Any

from fastapi import APIRouter, Response
from pydantic import Field
from pydantic_core import to_json

from cassino import bots
from cassino.api.bodies import Body, RulesBody
from cassino.api.limits import NAME_LENGTH
from cassino.api.shapes.results import replay_json
from cassino.api.shapes.rules import rules_json
from cassino.core.game.record import Record
from cassino.core.rules.presets import PRESETS
from cassino.core.rules.switches import SWITCHES, Rules
from cassino.i18n.phrases import Phrase, languages
from cassino.server.http.dependencies import Language, ThisNode, Workers
from cassino.server.qr import qr_json
from cassino.tables.names import names_for
from cassino.tables.table import FinishedHand

router = APIRouter(prefix="/api")
_VERSION = version("cassino")


class Link(Body):
    text: str = Field(max_length=500)


class RecordText(Body):
    record: str


@router.get("/health")
async def health(node: ThisNode) -> dict[str, str]:
    await node.service.store.versions([""])
    return {"status": "ok"}


@router.get("/server")
async def server(node: ThisNode) -> dict[str, Any]:
    return {
        "version": _VERSION,
        "share_url": node.settings.share_url,
        "levels": bots.LEVELS,
        "default_level": bots.DEFAULT_LEVEL,
        "languages": [{"code": lang, "name": Phrase("server.language").text(lang)} for lang in languages()],
        "limits": {**asdict(node.limits), "name_length": NAME_LENGTH},
    }


@router.get("/rules")
async def rule_book() -> dict[str, Any]:
    presets = map(Rules.preset, PRESETS)
    return {
        "presets": {rules.name: {"target": rules.target, "switches": rules.switches()} for rules in presets},
        "switches": SWITCHES,
    }


@router.post("/rules")
async def check_rules(body: RulesBody) -> dict[str, Any]:
    rules = body.rules()
    return {**rules_json(rules), "target": rules.target}


@router.post("/qr")
async def qr(body: Link, workers: Workers) -> dict[str, Any]:
    return await workers.run(qr_json, body.text)


@router.post("/replay")
async def replay(body: RecordText, workers: Workers, lang: Language) -> Response:
    return Response(await workers.run(_opened, body.record, lang), media_type="application/json")


def _opened(text: str, lang: str) -> bytes:
    record = Record.parse(text)
    terms = record.terms
    names = names_for(
        tuple((name[:NAME_LENGTH], None) for name in record.names or [""] * terms.players), lang
    )
    scoreboards = record.scoreboards
    hands = [
        replay_json(FinishedHand(index, hand, (), scoreboards[index + 1].totals), names, lang)
        for index, hand in enumerate(record.hands)
        if hand.position.is_over
    ]
    return to_json(
        {
            "names": names,
            "rules": rules_json(terms.rules),
            "target": terms.target,
            "partnerships": terms.partnerships,
            "sides": terms.sides,
            "totals": record.totals,
            "hands": hands,
        }
    )
