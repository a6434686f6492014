"""The quick search of a part finds just what playing every legal move does."""

from random import Random

import pytest

import parlour
from parlour.evenglow.puzzles.search import Search

SMALL = "rows 3 4 3; seeds 1:VHLH"


def endings(position):
    """The seat's own table after each way to finish its part, by the rules alone."""
    for move in position.legal_moves():
        after = position.play(move)
        yield from endings(after) if after.mid_part else [after.players[position.seat - 1]]


def by_the_rules(position):
    """The best score for each arrangement of plants, with its locks and potions."""
    best = {}
    for player in set(endings(position)):
        layout = "".join(t.plant if t else "-" for garden in player.gardens for t in garden.tiles)
        key = layout, *(garden.locked for garden in player.gardens), player.earned
        score = player.standing(position.edition, position.setup.family)[0]
        best[key] = max(best.get(key, 0), score)
    return best


def check(position):
    search, best = Search(position), {}
    parts = list(search.parts())
    for part in parts:
        key = part.layout, *(bed.locked for bed in part.beds), part.earned
        best[key] = max(best.get(key, 0), search.standing(part)[0])
    assert best == by_the_rules(position)
    for part in Random(0).sample(parts, min(10, len(parts))):
        end = position
        for move in search.moves(part):
            end = end.play(move)
        assert not end.mid_part
        assert end.standings()[position.seat - 1][:2] == search.standing(part)


def crowded(seed, empty):
    """Small gardens of few plants, so that harvests, locks and shortages are common."""
    random = Random(seed)
    plants = random.choice(["NNNE", "NNMV", "EEEL", "VVLN", "MMMN"])
    gaps = random.sample(range(10), empty)
    tags = {"Components": SMALL, "Players": "1", "Deck": str(random.randint(1, 21))}
    both = ""
    for tag in "Moon1", "Sun1":
        tiles = ["-" if space in gaps else random.choice(plants) for space in range(10)]
        both += "".join(tiles)
        tiles = [tile + str(random.randrange(3)) * (tile in "VL") for tile in tiles]
        tiles = [tile + "*" * (tile in "NME" and random.random() < 0.4) for tile in tiles]
        tags[tag] = "/".join(map(",".join, (tiles[:3], tiles[3:7], tiles[7:])))
    tags["Held1"] = random.choice(["", "undo", "chaos", "transmute", "chaos transmute"])
    tags["Potions"] = random.choice("126")
    tags["Supply"] = str(max(8, *map(both.count, plants)) + random.choice([0, 1, 2, 20]))
    return parlour.load("\n".join(f'[{k} "{v}"]' for k, v in {"Game": "Evenglow", **tags}.items()))


@pytest.mark.parametrize(
    "seed", [*range(4), *(pytest.param(n, marks=pytest.mark.slow) for n in range(4, 60))]
)
def test_it_agrees_with_the_rules_at_each_step_of_a_part(seed):
    match, random = crowded(seed, empty=seed % 3), Random(seed)
    while match.to_move:
        if match.end.ply or seed >= 4:
            check(match.current)
        match.play(random.choice(match.legal_moves()))


@pytest.mark.parametrize("variant", ["standard", "family"])
def test_it_agrees_in_the_first_turns_of_a_game_for_two(variant):
    match, random = parlour.new("evenglow", seed=1, variant=variant), Random(1)
    for _ in range(5):
        check(match.current)
        match.play(random.choice(match.legal_moves()))
