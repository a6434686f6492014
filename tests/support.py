"""Games to test with, and what earlier releases gave."""

import inspect
import json
import random
import re
from pathlib import Path

import parlour
from parlour.core.bot import finish
from parlour.evenglow.rules.edition import Edition

FOLDER = Path(__file__).parent
TALL = Edition.from_json((FOLDER / "fixtures" / "tall-edition.json").read_bytes())
TALL_OPTIONS = {"edition": TALL.name, "components": TALL.components()}
NOTATION = re.compile(r"\b(?:draft|plant|chaos|swap|transmute):[\dA-Zms]|\bP\d\b|>done<")
LINE_MENU = "This move: replace, promote or delete"
EMPTY_BOARD = "/".join(["-,-,-,-,-,-,-"] * 4)


def cases(name):
    return json.loads((FOLDER / "cases" / f"{name}.json").read_text("utf-8"))


def at_random(match, seed, moves=200):
    chance = random.Random(seed)
    while match.to_move and len(match.played) < moves:
        match.play(chance.choice(match.legal_moves()))
    return match


def by_bots(match, turns=99, level=5):
    """A game that looks like one."""
    while match.to_move and (match.end.part < turns * len(match.seats)):
        for move in finish(
            match.game.bot.choose(match.history(match.to_move), level, 0, None)
        ).moves:
            match.push(move)
    return match


def played(game, moves, **options):
    match = parlour.new(game, **options)
    for move in moves.split():
        match.play(move)
    return match


def garden(tiles):
    """A standard garden's text from {space: tile}."""
    cells = (tiles.get(space, "-") for space in range(1, 25))
    return "/".join(",".join(next(cells) for _ in range(width)) for width in (4, 5, 6, 5, 4))


def release_1(name):
    """What the build of commit ef37d38 gave. These files are never made again."""
    return json.loads((FOLDER / "fixtures" / "release-1" / f"{name}.json").read_text("utf-8"))


def release_2(name):
    """What the build of commit a354b81 gave. These files are never made again."""
    return json.loads((FOLDER / "fixtures" / "release-2" / f"{name}.json").read_text("utf-8"))


def check_signature(function, pinned):
    """Every old argument keeps its name, place and default, and a new one is optional."""
    now = list(inspect.signature(function).parameters.values())
    described = [
        [p.name, p.kind.name, None if p.default is p.empty else repr(p.default)] for p in now
    ]
    assert described[: len(pinned)] == pinned
    assert all(p.default is not p.empty for p in now[len(pinned) :])


def fill_up(disk):
    """Leave a fake disk with no room, nor any summary to give way."""
    for key in [key for key in disk if key.startswith("parlour:summary:")]:
        del disk[key]
    disk.fill()
