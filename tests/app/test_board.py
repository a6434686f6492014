"""What the board shows and animates."""

import parlour


def test_tiles_spring_up_unless_they_were_placed_by_taps(visit):
    tab = visit(record=parlour.new("evenglow", seed=0, players=1).record())
    tab.tap(f"1m{tab.match.current.spaces()[0] + 1}", "end")
    tapped = tab.platform.html
    tab.window.key("Home")
    tab.window.key("End")
    stepped = tab.platform.html
    assert (tapped.count('class="sprout"'), stepped.count('class="sprout"')) == (0, 2)
    assert tapped.count("#pl-eg-glaze") == stepped.count("#pl-eg-glaze")


def test_every_seats_gardens_are_drawn_and_only_those_in_focus_take_taps(visit):
    tab = visit(game="evenglow", seats="human,human,human")
    tab.tap("focus:3")
    assert (len(tab.all(".miniature")), len(tab.all(".board"))) == (6, 2)
    assert {cell["data-tap"][0] for cell in tab.all(".hit")} == {"3"}
