"""What the table shows and animates."""

import re

import parlour
from parlour.core.markup import frozen
from parlour.web.settings import Settings
from parlour.web.table import Table


def test_tiles_spring_up_unless_they_were_placed_by_taps():
    table = Table(parlour.new("evenglow", seed=0, players=1), Settings(), [1])
    table.offer()
    table.tap(f"1m{table.match.current.spaces()[0] + 1}")
    table.play(table.tap("end"))
    tapped = frozen(table.view())
    table.look_at(1, animate=True)
    stepped = frozen(table.view())
    assert (tapped.count('class="sprout"'), stepped.count('class="sprout"')) == (0, 2)
    assert tapped.count("#pl-eg-glaze") == stepped.count("#pl-eg-glaze")


def test_only_the_gardens_in_focus_are_seen_and_take_taps():
    table = Table(parlour.new("evenglow", seed=0, players=3), Settings(), [1, 2, 3])
    table.offer()
    table.tap("focus:2")
    html = frozen(table.view())
    ground_then_seats = ["layer", "layer withheld", "layer", "layer withheld"]
    assert re.findall(r'<svg class="(layer.*?)"', html) == ground_then_seats * 2
    assert set(re.findall(r'data-tap="(\d)[ms]', html)) == {"2"}
