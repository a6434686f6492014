"""A bot as a process, so that any commit's can play: a line of JSON in, and its moves out.

It uses only what every release has. PYTHONPATH says whose `parlour` it imports.
"""

import json
import sys

import parlour
from parlour.core.bot import finish

for line in sys.stdin:
    record, level, seed, seconds = json.loads(line)
    match = parlour.load(record)
    advice = finish(match.game.bot.choose(match.history(match.to_move), level, seed, seconds))
    print(*advice.moves, flush=True)
