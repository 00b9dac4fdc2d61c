"""Score sheets on disk, as JSON."""

import json
from pathlib import Path

from pydantic import ValidationError

from cassino.core.errors import CassinoError
from cassino.core.files import read_text, write_text
from cassino.i18n.text import printable, quoted
from cassino.learn.scorekeeper.sheet import FORMAT_VERSION, Sheet

MAX_BYTES = 500_000


def read_sheet(path: Path) -> Sheet:
    """Refuses any file that is not a sheet, so that it is never written over."""
    text = read_text(path, MAX_BYTES)
    try:
        sheet = Sheet.model_validate_json(text)
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["type"] == "json_invalid" and text.lstrip().startswith("{"):
            cause = fault.get("ctx", {}).get("error")
            raise CassinoError("not_a_sheet.json", path=printable(str(path)), cause=cause) from None
        place = ".".join(map(str, fault["loc"]))
        newer = place == "version" and isinstance(fault["input"], int) and fault["input"] > FORMAT_VERSION
        reason = "not_a_sheet.version" if newer else "not_a_sheet.field" if place else "not_a_sheet"
        raise CassinoError(reason, path=printable(str(path)), field=quoted(place)) from None
    if not {"version", "entries"} <= sheet.model_fields_set:
        raise CassinoError("not_a_sheet", path=printable(str(path)))
    return sheet


def write_sheet(sheet: Sheet, path: Path) -> None:
    data = sheet.model_dump() | {"version": FORMAT_VERSION}
    write_text(path, json.dumps(data, ensure_ascii=False, indent=1) + "\n")
