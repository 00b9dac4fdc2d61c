"""A position analysed: the last cards of a hand, solved exactly by trying every line of play."""

from functools import cache

from cassino import Position, Rules


@cache
def margin(position: Position) -> int:
    """Seat 0's lead at the end of the hand, if both play their best."""
    if position.is_over:
        own, other = position.scores()
        return own.total - other.total
    best = max if position.turn == 0 else min
    return best(margin(position.play(move)) for move in position.legal_moves())


layout = {"hands": [["3C", "6H", "TD"], ["3H", "8S", "9D"]], "table": ["AC", "6S", "9S"]}
position = Position.from_json(layout, Rules.preset("strict"))
print(position, end="\n\n")
for move in sorted(position.legal_moves(), key=lambda move: -margin(position.play(move))):
    print(f"{margin(position.play(move)):+3}  {move}")
