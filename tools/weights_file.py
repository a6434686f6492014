"""How the trainers write their weights."""

import json


def as_json(weights: object) -> str:
    """With no spaces, since the browser downloads it, and with a line for each row."""
    return json.dumps(weights, separators=(",", ":")).replace("],", "],\n") + "\n"
