"""`cassino verify`: checks a record's shuffles."""

import typer

from cassino.cli.common import JsonOption, RecordArgument, language, print_json, say
from cassino.core.errors import InvalidRecord, UntrueRecord
from cassino.core.game.record import Record


def run(path: RecordArgument, as_json: JsonOption = False) -> None:
    try:
        record = Record.read(path)
        record.verify()
    except InvalidRecord as error:
        if error.code not in ("wrong_shuffle", "unverifiable") and not isinstance(error, UntrueRecord):
            raise
        if as_json:
            print_json({"verified": False, "code": error.code, "message": error.message(language())})
        else:
            print(error.message(language()))
        raise typer.Exit(1) from None
    shuffles = [hand.shuffle for hand in record.hands if hand.shuffle]
    if as_json:
        hands = [{"commitment": each.commitment, "randomness": each.randomness} for each in shuffles]
        print_json({"verified": True, "hands": hands})
        return
    for number, shuffle in enumerate(shuffles, start=1):
        print(
            say("cli.verify.hand", hand=number, commitment=shuffle.commitment, count=len(shuffle.randomness))
        )
    print(say("cli.verify.passed", count=len(shuffles)))
