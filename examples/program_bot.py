"""A bot as a program, needing nothing of cassino: cassino arena "python examples/program_bot.py" random"""

import json
import sys

for line in sys.stdin:
    message = json.loads(line)
    answer = {}
    if message["type"] == "turn":
        answer["move"] = max(message["moves"], key=lambda move: ("takes" in move, len(move)))
    print(json.dumps(answer), flush=True)
