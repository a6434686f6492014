"""Whatever is wrong with a move, a record, a link or a rules file can be said in any language."""

import random
import re

import pytest

import parlour
from parlour import games
from parlour.core.language import speaking, tr
from parlour.core.seating import seat_players
from parlour.core.tags import COMMON_TAGS
from parlour.records import links, rules_file
from tests import pseudo
from tests.support import TALL_OPTIONS, at_random

JUNK = (
    *("", "0", "1", "3", "9", "99", "zz", "zz9", "?", "*", "-", "/", ",", ";", " ; ", "\n\n1. c2"),
    *("(", ")", "{", "[", "]", '"', "(zz9)", "(c2 {)", "{[%mark zz9]}", "{[%arrow zz9]}", "bbbbb"),
    *('[Game "EVL"]', '[Format "9"]', '[Bot1 "9"]', '[Ended "draw"]', '[Ended "resign 7"]'),
    *('[Ended "zz"]', '[Goal "zz"]', '[Goal "gain 0"]', '[Goal "win 9"]', '[Held1 "zz"]'),
)
NOTATION = re.compile(
    r"""\b[VLHNME]+\b|\bbot\d|in_play|\w+:\S+|done|undo|chaos|transmute|\{words\}|\{braces\}
    |(?:win|gain|score|earn)\ N(?:\ in\ M)?|cover\ in\ M|defend""",
    re.VERBOSE,
)


def typed_moves(match, chance):
    """Moves of other positions, some of them mistyped."""
    for _ in range(12):
        position = chance.choice(match.positions[:-1])
        move = str(chance.choice(list(position.legal_moves())))
        yield from (move, damaged(move, chance), chance.choice(("pass", "done")))


def damaged(text, chance):
    word = chance.choice(list(re.finditer(r"\w+|\W", text)))
    start = chance.choice(word.span())
    return text[:start] + chance.choice(JUNK) + text[word.end() :]


def attempts(key, chance):
    """Each is something to call, and the text to give it."""
    options = [{}, {"players": 1, **TALL_OPTIONS}, {"variant": "family"}]
    for tags in options if key == "evenglow" else [{}, {"pieces": 6}]:
        match = at_random(parlour.new(key, seed=1, **tags), 1, moves=40)
        for ply in range(0, match.end.ply + 1, 3):
            for move in typed_moves(match, chance):
                yield match.at(ply).play, move
        late = next(n for n in match.tree.main[::-1] if not n.position.mid_part and n.ply < 30)
        for record in (
            match.at(6).record(),
            parlour.Match(match.game, match.game.tags_at(late.position)).record(),
        ):
            for _ in range(120):
                yield parlour.load, damaged(record, chance)
        house = rules_file.write({key: match.game.house_values(match.rule_tags)}, games.GAMES)
        for _ in range(40):
            yield lambda text: rules_file.read(text, games.find), damaged(house, chance)
        yield links.unpack, links.pack(match.record())[:-9]
        for seats in "", "zz zz", "bot9 bot9", "friend friend":
            yield lambda text, match=match: seat_players(match, text.split()), seats


def refusals(key):
    for attempt, text in attempts(key, random.Random(29)):
        try:
            found = getattr(attempt(text), "warnings", ())
        except parlour.Error as error:
            found = [error.message]
        yield from ((text, message) for message in found)


def innermost(message):
    return innermost(message.fields["cause"]) if "cause" in message.fields else message


@pytest.mark.parametrize(("key", "kinds"), [("evl", 35), ("evenglow", 45)])
def test_no_english_is_left_but_notation_tags_and_what_was_typed(key, kinds):
    game = games.find(key)
    values = [value for option in game.options for value in map(str, option.values)]
    names = [each.name for each in games.GAMES.values()]
    known = {word.lower() for word in (*COMMON_TAGS, *game.rule_tags, *values, *names)}
    found = list(refusals(key))
    with speaking(pseudo.language()):
        for text, message in found:
            said, typed = tr(message), "".join(text.lower().split())
            words = re.findall("[A-Za-z]{2,}", NOTATION.sub(" ", said))
            left = [w for w in words if w.lower() not in known and w.lower() not in typed]
            assert said != message
            assert not left, (message, said)
    assert len({innermost(message).id for _, message in found}) >= kinds
