"""The way from a position, a node or a match to its picture in a notebook.

Notebooks ask the object itself, but pictures are made many layers above it. So this one import
goes upwards, by name, and only when a notebook asks.
"""

import importlib


def shown(how: str, thing: object) -> str:
    text: str = getattr(importlib.import_module("parlour.publish.notebook"), how)(thing)
    return text
