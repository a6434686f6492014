"""What the table animates."""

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
