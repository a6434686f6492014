"""The coach's words: the facts about a part, and what tells one part from another."""

import json
import random
from functools import cache
from itertools import permutations

import pytest

import parlour
from parlour.coach import verdicts
from parlour.coach.review import Judgement, Review
from parlour.core.bot import Fact, Sense
from parlour.core.note import Shape
from tests.support import NOTATION, by_bots, garden, played

VNME = 17


@cache
def bot_game(game, seed):
    options = {"seed": seed, "players": 1 + seed % 2} if game == "evenglow" else {}
    return by_bots(parlour.new(game, **options), 22, level=2)


def rival_parts(node, chance):
    """The part that was played, and others that leave it at each of its moves, most by little."""
    line = [n.move for n in node.onward() if n.part == node.part + 1]
    found = {tuple(line): None}
    for shared in range(len(line)):
        start = node.position
        for move in line[:shared]:
            start = start.play(move)
        legal, text = list(start.legal_moves()), str(line[shared])
        near = sorted(legal, key=lambda move: sum(map(str.__ne__, str(move), text)))[:3]
        for move in near + chance.choices(legal, k=2):
            part, position = [*line[:shared], move], start.play(move)
            while position.mid_part:
                part.append(chance.choice(list(position.legal_moves())))
                position = position.play(part[-1])
            found[tuple(part)] = None
    return list(found)


def check_parts_differ_in_words(match, seed, stride):
    chance, view = random.Random(seed), match.game.view
    starts = [node for node in match.tree.main[:-1] if not node.position.mid_part]
    for node in starts[::-stride]:
        parts = rival_parts(node, chance)
        assert len({view.instruction(node.position, part) for part in parts}) == len(parts)
        changes = {}
        for old, new in permutations(parts, 2):
            changes[old, new] = " ".join(view.change(node.position, old, new))
        assert len({(old, said) for (old, _), said in changes.items()}) == len(changes)
        assert all(changes.values())
        first, *others = parts
        said = {verdicts.difference(match, node, first, part) for part in others}
        assert len(said) == len(others)
        assert not any(NOTATION.search(text) or "None" in text or "  " in text for text in said)
        for part in others:
            gains, faults = verdicts.contrast(match, node, first, part)
            assert not set(gains) & set(verdicts.facts(match, node, first))
            assert not set(faults) & set(verdicts.facts(match, node, part))
            facts = verdicts.facts(match, node, part)
            assert tuple(map(Fact.read, json.loads(json.dumps(facts)))) == facts
            assert all(view.word(node.position, fact).endswith(".") for fact in facts)
            assert any(fact.sense != Sense.FAULT for fact in facts)
            shapes = verdicts.difference_shapes(match, node, first, part)
            assert {cell for shape in shapes for cell in shape.cells} <= set(match.cells)
            assert shapes or not view.cells_of(node.position, first + part)


@pytest.mark.parametrize("game", ["evl", "evenglow"])
def test_two_parts_never_get_the_same_words(game):
    check_parts_differ_in_words(bot_game(game, 1), 1, stride=3)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2, 8))
@pytest.mark.parametrize("game", ["evl", "evenglow"])
def test_two_parts_never_get_the_same_words_in_more_games(game, seed):
    check_parts_differ_in_words(bot_game(game, seed), seed, stride=1)


def table(moon, **tags):
    """Solo, with a twin that scores nothing for each tile in moonlight."""
    gardens = {"moon1": garden(moon), "sun1": garden(dict.fromkeys(moon, "L0"))}
    return parlour.new("evenglow", players=1, deck=f"{VNME} 1 2 3", **gardens, **tags)


def compare(match, old, new):
    return match, match.end, *([*map(match.read, part.split())] for part in (old, new))


def test_a_vine_turned_the_wrong_way_is_told_and_shown():
    parts = compare(table({12: "V0"}), "draft:VN plant:13:V1/N", "draft:VN plant:13:V0/N")
    assert verdicts.difference(*parts) == (
        "Turn the vine on moonlight 13 one step anticlockwise. "
        "It grows the moonlight vine to 2 tiles."
    )
    assert verdicts.difference_shapes(*parts) == [
        Shape(("1m13",), "green"),
        Shape(("1m13", "1m14"), "coach"),
        Shape(("1m13", "1m12"), "coach"),
    ]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (
            "draft:NM plant:24:N/M done",
            "draft:NM plant:3:N/M done",
            "Plant on 3, not 24. It gains 3 points with the lion’s manes on moonlight 1, 2 and 3.",
        ),
        (
            "draft:NM plant:24:N/M swap:m12=L0/s1=H",
            "draft:NM plant:24:N/M done",
            "Save the Swap potion. As played, the henbanes in moonlight lose 4 points.",
        ),
        (
            "draft:NM plant:3:M/N done",
            "draft:NM plant:3:N/M done",
            "Exchange the two tiles on 3. It gains 3 points",
        ),
        ("draft:ME plant:3:M/E done", "draft:NM plant:3:M/N done", "Keep lion’s mane, not elder"),
        (
            "draft:NM plant:24:N/M swap:m1=H/m12=N",
            "draft:NM swap:m1=H/m12=N plant:24:N/M",
            "Drink the Swap potion first.",
        ),
    ],
)
def test_an_evenglow_verdict_says_only_what_differs(old, new, said):
    match = table({1: "N", 2: "N", 12: "H", 13: "H"}, held1="undo")
    assert verdicts.difference(*compare(match, old, new)).startswith(said)


def test_a_group_that_is_walled_in_is_named():
    match = table({1: "N", 2: "N", 5: "H", 6: "E", 7: "M"})
    assert verdicts.difference(
        *compare(match, "draft:ME plant:3:E/M", "draft:ME plant:24:E/M")
    ) == ("Plant on 24, not 3. As played, the lion’s manes on moonlight 1 and 2 have no room left.")


@pytest.mark.parametrize(
    ("best", "kept", "cost"),
    [
        (0.03, 0.01, "Win chance 3% to 1.0%. "),
        (0.004, 0.001, "Win chance 0.4% to 0.1%. "),
        (0, 0, ""),
    ],
)
def test_a_fault_is_true_however_far_behind_and_says_whose_the_reply_is(best, kept, cost):
    match = played("evl", "c2 e2 c2 e2 c2 e2-d2-c2")
    judged = {5: Judgement(5, kept, best, 0.1, 0, "a1"), 6: Judgement(6, 1, 1, 0, 0, "")}
    assert verdicts.fault(Review(match, judged), match.node(5)) == (
        f"{cost}White can reply e2-d2-c2. It covers the 3-stack on c2 to make a wall."
    )
    assert verdicts.remedy(Review(match, judged), match.node(5)) == (
        "a1 rather than c2. As played, White can cover the 3-stack on c2."
    )


def test_opening_moves_are_told_apart():
    match = parlour.new("evl")
    view, parts = match.game.view, [[match.read(cell)] for cell in ("d3", "c2", "a1")]
    said = [view.explain(match.current, verdicts.facts(match, match.end, p)) for p in parts]
    assert len(set(said)) == 3
    assert said[2] == "A wall on a1 could reach 11 heptagons."


@pytest.mark.parametrize(
    ("moves", "said"),
    [
        ("swap:m12=V1/m13=V0", "Swap vine ↘↙↖↗ onto moonlight 12 and vine →↘←↖ onto moonlight 13."),
        ("transmute:m1=L1", "Change moonlight 1 to leaf ↘←."),
        ("chaos:3:V0/M", "Drink the Mix potion. Plant on 3: vine →↘←↖ in moonlight, mandrake in"),
    ],
)
def test_a_hint_names_tiles_by_place_and_stems_and_potions_by_their_buttons(moves, said):
    match = table({1: "L0", 12: "V0", 13: "V1"}, held1="undo chaos transmute")
    match.play("draft:VN")
    hint = match.game.view.instruction(match.current, [match.read(moves)])
    assert hint.replace("\ufe0e", "").replace("\u00a0", " ").startswith(said)


def test_leaves_are_counted_once_over_both_gardens():
    vines = garden({12: "V0"})
    match = parlour.new("evenglow", players=1, deck=f"{VNME} 1 2 3", moon1=vines, sun1=vines)
    position = match.current._replace(phase="plant")
    part = [match.read("plant:11:L0/L0")]
    assert Fact("joins_leaves", number=4) in match.game.bot.reason(position, part)


@pytest.mark.parametrize(
    ("gift", "said"),
    [
        (1, "The draft gives away 1 extra. Better: Keep"),
        (0, "As played, the rival gains"),
    ],
)
def test_what_a_draft_gives_away_is_said_once(gift, said):
    match = table({})
    parts = [f"draft:{pair} plant:12:{pair[0]}/{pair[1]}" for pair in ("ME", "NM")]
    for move in parts[0].split():
        match.play(move)
    review = Review(match, {2: Judgement(2, 10, 13, 3, gift, parts[1])})
    assert verdicts.summary(review, match.end).startswith(f"It costs about 3 points. {said}")


def test_a_long_hint_gives_one_reason():
    match = table({1: "N", 2: "N", 12: "V0"})
    part = [*map(match.read, ["draft:VN", "plant:6:N/V0"])]
    view, facts = match.game.view, verdicts.facts(match, match.end, part)
    assert view.explain(match.current, facts).count("It ") == 2
    assert view.advise(match.current, part, facts).endswith("on moonlight 1, 2 and 6.")
